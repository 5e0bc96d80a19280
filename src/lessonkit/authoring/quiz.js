(() => {
  // Each thing that a reply could mean: "1,500" is 1.5 in Brazil and 1500 in Britain.
  function readings(reply) {
    const text = reply.replace(/[⁻⁰¹²³⁴-⁹]+/, "^$&").normalize("NFKC").replace(/\s/g, "")
      .replace(/[−–]/g, "-").replace(/[x×*·]10\^/i, "e");
    const parts = text.split("/");
    if (parts.length === 2) return readings(parts[0]).flatMap((top) => readings(parts[1]).map((bottom) => top / bottom));
    const forms = [text.replace(",", ".")];
    if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) forms.push(text.replaceAll(",", ""));
    if (/^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*|\.\d{3})$/.test(text)) forms.push(text.replaceAll(".", "").replace(",", "."));
    return forms.filter((form) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(form)).map(Number);
  }

  // True, false, or what to tell a reader who has not yet given a reply.
  function judge(inputs) {
    if (inputs[0].type !== "text") {
      if (!inputs.some((input) => input.checked)) return "Choose an answer first.";
      return inputs.every((input) => input.checked === "right" in input.dataset);
    }
    const { value, dataset: { answer, tolerance, percent, shown } } = inputs[0];
    const replies = readings(value.replace(/%\s*$/, ""));
    if (value.includes("%") || percent !== undefined) replies.push(...replies.map((reply) => reply / 100));
    if (!replies.length) return "Type a number, such as −1.5 or 2/3.";
    const near = (target, within) => replies.some((reply) => Math.abs(reply - target) <= within + Math.abs(target) * 1e-12);
    // The answer as the explanation shows it is right, however roughly its author rounded it.
    const rounded = readings(shown.replace("%", "")).at(-1) / (percent === undefined ? 1 : 100);
    return near(answer, tolerance * (1 + 1e-9)) || near(rounded, 0);
  }

  for (const form of document.querySelectorAll(".lk-question:has(button[hidden])")) {
    const verdict = form.querySelector(".lk-verdict");
    const say = (state, words) => { form.dataset.state = state; verdict.textContent = words; };
    form.querySelector("button").hidden = false;
    form.addEventListener("input", () => say("", ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const right = judge([...form.querySelectorAll("input")]);
      if (typeof right === "string") return say("", right);
      say(right ? "right" : "wrong", right ? "✓ Right." : "✗ Not quite. Try again.");
      if (right) form.querySelector("details").open = true;
    });
    // In a deck, Space works the control, and a clicker's keys still turn the slide.
    form.addEventListener("keydown", (event) => {
      if (event.key === " ") event.stopPropagation();
      if (form.closest(".reveal") && event.key.startsWith("Page")) event.target.blur();
    });
    // Maths that no build has typeset is left to MathJax, as in a notebook.
    if (document.querySelector("script[src*=katex]")) continue;
    for (const maths of form.querySelectorAll(".math:not(:has(*))")) maths.textContent = `\\(${maths.textContent}\\)`;
  }
})();
