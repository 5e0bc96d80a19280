function setup(sim) {
  const frame = sim.querySelector(".lk-frame");
  const setting = sim.querySelector(".lk-setting");
  const keys = Object.keys(sim.state);
  // The opening result is in the frame already; an empty template holds its place in the list.
  const results = [...sim.querySelectorAll(".lk-static > template")].map(
    ({ content }) => [...(content.firstChild ? content : frame).childNodes],
  );
  const shown = (label) => label.replace(/^-(?=\d)/, "−");
  const spaced = (key) => key.replaceAll("_", " ");
  const sliders = keys.map((key) => sim.slider(key, spaced(key), shown));
  sim.live.append(sim.box("sliders", ...sliders), sim.figure);
  setting.classList.add("lk-print-only");
  return (state) => {
    const place = keys.reduce((at, key) => at * sim.values(key).length + sim.values(key).indexOf(state[key]), 0);
    frame.replaceChildren(...results[sim.data.order[place]]);
    setting.textContent = keys.map((key) => `${spaced(key)} = ${shown(state[key])}`).join(", ");
    sim.summary = frame.querySelector(".lk-result")?.textContent;
  };
}
