"""The first three stages, which every command shares: read, execute, pin."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from lessonkit import notebooks, progress, typed_numbers
from lessonkit.cores import Cores
from lessonkit.execute.preload import libraries_used
from lessonkit.execute.results import Execution
from lessonkit.execute.runner import Runner
from lessonkit.faults import CourseError, Fault, SetupError
from lessonkit.pins import gate
from lessonkit.read.course import read_course
from lessonkit.read.model import Course, Lesson
from lessonkit.read.survey import Survey, survey
from lessonkit.render.decks import deck_faults
from lessonkit.scripts import run_scripts, scripts_of
from lessonkit.workspace import Workspace


@dataclass(frozen=True)
class Reading:
    course: Course
    files: Survey
    faults: list[Fault]


def read(space: Workspace, files: Survey, *, afresh: bool, with_drafts: bool = False) -> Reading:
    """The course as its pre-render scripts leave it."""

    def preload() -> None:
        # Importing takes longer than reading, so guess at the lessons and start now.
        paths = [space.root / name for name in files if name.endswith(".qmd")]
        texts = [
            (path.read_text(encoding="utf-8", errors="replace"), path.parent) for path in paths
        ]
        if lessons := [(text, folder) for text, folder in texts if "{python}" in text]:
            space.launcher.preload(libraries_used(lessons, space.root))

    if afresh or not (space.folder / "executions").exists():
        preload()
    course, faults = read_course(space, files, with_drafts=with_drafts)
    if scripts_of(course, "pre-render"):
        run_scripts(course, "pre-render")
        files = survey(space.root, space.digests)
        course, faults = read_course(space, files, with_drafts=with_drafts)
    sound = []
    for lesson in course.lessons:
        try:
            if "ipynb" in lesson.formats:
                notebooks.outputs(course, lesson)
            sound.append(lesson)
        except CourseError as error:
            faults += error.faults
    return Reading(replace(course, lessons=sound), files, faults + deck_faults(course))


class Gate:
    """Reviews each lesson's pins as soon as it has run, and once only."""

    def __init__(self, course: Course, runner: Runner, mode: gate.Mode) -> None:
        self._course, self._runner, self._mode = course, runner, mode
        self._reviews: dict[str, tuple[Execution, gate.Review]] = {}

    def review(self, lesson: Lesson, execution: Execution) -> gate.Review:
        if self._reviews.get(lesson.name, (None,))[0] is not execution:

            def rerun() -> Execution | None:
                progress.say(f"Running {lesson.name} again, to see if its results are repeatable")
                again = self._runner.run_again(lesson)
                return again.execution or again.disputed

            review = gate.review(self._course, lesson, execution, mode=self._mode, rerun=rerun)
            self._reviews[lesson.name] = execution, review
        return self._reviews[lesson.name][1]

    def verdict(self, *, with_strays: bool = True) -> gate.Review:
        """Of the whole course, the faults of its runs included."""
        reviews = [gate.review_strays(self._course, mode=self._mode)] if with_strays else []
        for lesson in self._course.lessons:
            outcome = self._runner.outcomes[lesson.name]
            reviews.append(gate.Review(outcome.faults))
            if ran := outcome.execution or outcome.disputed:
                reviews.append(self.review(lesson, ran))
        return gate.Review(
            [fault for review in reviews for fault in review.faults],
            [change for review in reviews for change in review.changes],
            {path: text for review in reviews for path, text in review.files.items()},
        )


def check(space: Workspace) -> None:
    reading = read(space, survey(space.root, space.digests), afresh=True)
    course, faults = reading.course, reading.faults
    faults += _run_and_review(space, course, "check", afresh=True).faults
    if course.settings.typed_numbers:
        faults += (fault for lesson in course.lessons for fault in typed_numbers.find(lesson))
    if faults:
        raise CourseError(faults)
    progress.say("Every result is as it was pinned")


def accept(space: Workspace, chosen: list[Path]) -> None:
    reading = read(space, survey(space.root, space.digests), afresh=False)
    course, faults = reading.course, reading.faults
    if chosen:
        names = {_lesson_named(course, path) for path in chosen}
        faults = [fault for fault in faults if fault.place.file in names]
        course = replace(course, lessons=[each for each in course.lessons if each.name in names])
    review = _run_and_review(space, course, "accept", afresh=False, with_strays=not chosen)
    if faults or review.faults:
        raise CourseError([*faults, *review.faults])
    review.write()
    progress.say("\n".join([*review.changes, "Pinned" if review.files else "Nothing to accept"]))


def _run_and_review(
    space: Workspace, course: Course, mode: gate.Mode, *, afresh: bool, with_strays: bool = True
) -> gate.Review:
    space.stop_workers()
    runner = Runner(space, course, afresh=afresh)
    pins = Gate(course, runner, mode)
    runner.run_all(pins.review, Cores(space.jobs))
    return pins.verdict(with_strays=with_strays)


def _lesson_named(course: Course, path: Path) -> str:
    """By its path from here or from the root, or by its bare name if no other has it."""
    tests: list[Callable[[str], bool]] = [
        lambda name: (course.root / name).resolve() == path.resolve(),
        lambda name: name == path.as_posix(),
        lambda name: str(path) in (Path(name).name, Path(name).stem),
    ]
    for test in tests:
        if len(found := [name for name in course.inputs if test(name)]) == 1:
            if found[0] in course.drafts:
                raise SetupError(f"{found[0]} is a draft, which has no results to accept yet")
            return found[0]
    raise SetupError(f"{path} names no single lesson; choose from {', '.join(course.inputs)}")
