// Clicks the table's first button, or moves a slider, and times the redraw in milliseconds.
async (output, { slider, value }) => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const began = performance.now();

  async function until(done) {
    while (!done()) await frame();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - began;
  }

  function changeOf(read) {
    const before = read();
    return () => read() !== before;
  }

  if (!slider) {
    const moved = changeOf(() => [".fl-transport small", ".fl-actions"].map((part) => output.querySelector(part).textContent).join());
    output.querySelector(".fl-actions [data-action]").click();
    const time = await until(moved);
    await new Promise((resolve) => setTimeout(resolve, 150));
    return time;
  }

  const plot = output.querySelector(".fl-plot");
  const redrawn = changeOf(() => plot.flKey ?? output.querySelector(".fl-picture").flKey);
  const input = output.querySelector(`input[aria-label="${slider}"]`);
  input.value = value;
  input.dispatchEvent(new Event("input"));
  const times = { exact: await until(redrawn) };
  if ([...output.querySelectorAll("button")].some((button) => /^(Stop|Simulate)/.test(button.textContent))) {
    times.simulated = await until(() => output.querySelector(".fl-legend").textContent.includes("Simulated"));
  }
  return times;
}
