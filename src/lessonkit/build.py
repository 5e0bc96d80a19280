"""The whole pipeline, with each lesson's rendering started as soon as it has run."""

from collections.abc import Set
from dataclasses import dataclass, replace
from pathlib import Path

from lessonkit import finish, progress, publish, receipt, store
from lessonkit.check import Gate, Reading, read
from lessonkit.execute.dependencies import WROTE, of_kind
from lessonkit.execute.recipe import Recipe
from lessonkit.execute.results import Execution
from lessonkit.execute.runner import Runner
from lessonkit.faults import CourseError, Fault
from lessonkit.pins.gate import Review
from lessonkit.read.course import read_course
from lessonkit.read.model import Course, Lesson
from lessonkit.read.source import read_text
from lessonkit.read.survey import Survey, survey
from lessonkit.render import staging
from lessonkit.render.extras import notebook_files, resource_files
from lessonkit.render.jobs import Plan
from lessonkit.render.merge import merge
from lessonkit.render.renderer import Renderer
from lessonkit.render.shelf import Manifest, Shelf
from lessonkit.scripts import run_scripts, scripts_of
from lessonkit.workspace import Workspace


@dataclass(frozen=True)
class Draft:
    """A site that is finished as far as the course's faults allow, and not yet published."""

    folder: Path
    documents: dict[str, Lesson]
    is_whole: bool
    faults: list[Fault]
    pins: Review
    plan: Plan
    runner: Runner


def build(space: Workspace, files: Survey, *, pdf: bool) -> None:
    reading = read(space, files, afresh=False)
    course = reading.course
    publish.refuse_sources_in_output(course)
    for notice in course.notices:
        progress.say(notice)
    draft = make_draft(space, reading)
    faults = draft.faults
    if pdf and not faults:
        from lessonkit.pdf import add_pdfs

        faults = add_pdfs(draft.folder, [*draft.documents], course.settings, space.folder / "pdf")
    if faults:
        raise CourseError(faults)
    # Pins go first: were the build killed in between, no unpinned number would be public.
    draft.pins.write()
    scripted = bool(scripts_of(course, "post-render"))
    afterwards = (lambda: run_scripts(course, "post-render")) if scripted else None
    publish.publish(draft.folder, course.output_dir, space.folder, afterwards)
    publish.remember_published(course)
    if draft.plan.files.keys() == reading.files.keys():  # or a lesson may have written an input
        _write_receipt(space, draft, pdf)
    progress.say("\n".join([*draft.pins.changes, f"Built {course.output_dir}"]))


def make_draft(space: Workspace, reading: Reading, postponed: Set[str] = frozenset()) -> Draft:
    """`postponed` names combined decks to leave out."""
    course, faults = reading.course, list(reading.faults)
    runner = Runner(space, course, afresh=False)
    pins, shelf = Gate(course, runner, "build"), Shelf(space.folder / "rendered", space.digests)
    with space.threads() as threads:
        renderer = Renderer(space, shelf, threads)
        plan = _run_while_rendering(space, reading, runner, renderer, pins)
        executions = runner.executions()
        notebooks = threads.submit(notebook_files, plan, executions, shelf)
        renders, render_faults = renderer.render_all(plan, plan.jobs(executions, postponed))
        notebook_keys, extras, notebook_faults = notebooks.result()
    if plan.files.keys() != reading.files.keys() and course.config["project"].get("resources"):
        course = replace(course, resources=read_course(space, plan.files)[0].resources)
    # A deck that repeats a page would only double each search result.
    lessons = [*course.lessons, *plan.combined]
    twins = {each.outputs.get("revealjs", "") for each in course.lessons if "html" in each.outputs}
    site = (
        resource_files(course, shelf)
        | merge(renders, twins | {*course.settings.decks}, shelf)
        | extras
    )
    review = pins.verdict()
    faults += [*review.faults, *render_faults, *notebook_faults]
    wanted = {
        path: each for each in lessons for base, path in each.outputs.items() if base != "ipynb"
    }
    documents = {path: lesson for path, lesson in wanted.items() if path in site}
    folder, finish_faults = _finish(space, course, shelf, site, documents)
    unread = set(course.inputs) - {each.name for each in course.lessons} - set(course.drafts)
    absent = (wanted.keys() - documents.keys()) | unread
    missing, is_whole = {Path(name).stem for name in absent}, absent <= postponed
    # A link to a page that another fault held back is no fault of its own.
    faults += [f for f in finish_faults if not any(f"{stem}." in f.message for stem in missing)]
    if is_whole:
        shelf.prune(space.scratch.name, renderer.keys | notebook_keys, site)
    return Draft(folder, documents, is_whole, faults, review, plan, runner)


def _run_while_rendering(
    space: Workspace, reading: Reading, runner: Runner, renderer: Renderer, pins: Gate
) -> Plan:
    """An early render is keyed like any other: if the final plan differs, only time is lost."""
    course, files = reading.course, reading.files
    needs_values = any(map(staging.has_computed_head, course.lessons))
    plan = Plan(course, files, staging.prepare(space, course, files, {}))
    early = bool(runner.reasons) and not needs_values and not plan.is_indivisible

    def when_done(lesson: Lesson, execution: Execution) -> None:
        alone = not runner.wrote_files(lesson) and "{{< embed" not in lesson.text
        for job in plan.jobs_of(lesson, {lesson.name: execution}) if early and alone else []:
            if not job.is_listing:
                renderer.start(plan, job)
        if lesson.name in runner.reasons:
            pins.review(lesson, execution)
            finish.prepare(execution, space.folder / "finish")

    if early:
        renderer.warm_up(plan, [each for each in course.lessons if each.name in runner.reasons])
    runner.run_all(when_done, renderer.cores)
    after = _files_after(space, files, runner)
    if after == files and not needs_values:
        return plan
    return Plan(course, after, staging.prepare(space, course, after, runner.executions()))


def _files_after(space: Workspace, files: Survey, runner: Runner) -> Survey:
    """With what lessons wrote. What the author saved meanwhile is for the next build."""
    outcomes = [runner.outcomes[name] for name in runner.reasons]
    written = {name for outcome in outcomes for name in of_kind(outcome.dependencies, WROTE)}
    if any(outcome.unseen for outcome in outcomes):
        return survey(space.root, space.digests)
    now = survey(space.root, space.digests) if written else {}
    kept = {name: digest for name, digest in files.items() if name not in written}
    return dict(sorted((kept | {name: now[name] for name in written & now.keys()}).items()))


def _finish(
    space: Workspace, course: Course, shelf: Shelf, site: Manifest, documents: dict[str, Lesson]
) -> tuple[Path, list[Fault]]:
    raw, finished = space.folder / "raw-site", space.scratch / "finished-site"
    shelf.lay_out(site, raw)
    store.remove(finished)
    finished.mkdir(parents=True)
    configs = {name: read_text(course.root, name) for name in course.config_files}
    return finished, finish.finish_site(raw, finished, space.folder / "finish", documents, configs)


def _write_receipt(space: Workspace, draft: Draft, pdf: bool) -> None:
    course, outcomes = draft.plan.course, draft.runner.outcomes
    scripted = scripts_of(course, "pre-render") or scripts_of(course, "post-render")
    if scripted or draft.plan.follows_surroundings or any(o.unseen for o in outcomes.values()):
        return
    runs = [
        (outcomes[lesson.name].dependencies, Recipe.of(course, lesson).variables(course))
        for lesson in course.lessons
    ]
    receipt.write(space, course, draft.plan.files, pdf, runs)
