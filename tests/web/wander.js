// For test_moving.py: works a figure's controls in a fixed, jumbled order, and lists what is wrong
// with its layout in any of the states on the way.
((stage) => {
  const faults = new Set();
  const boxOf = (element) => element.getBoundingClientRect();
  const cross = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const reserved = stage.cloneNode();
  stage.after(reserved);
  const { height } = boxOf(reserved);
  reserved.remove();

  const inspect = () => {
    const frame = boxOf(stage);
    if (Math.abs(frame.height - height) > 0.5) faults.add(`${frame.height} high, not ${height}`);
    if (/NaN|Infinity/.test(stage.innerHTML)) faults.add("not a number");
    const labels = [...stage.querySelectorAll("text, button, span:not(:has(*))")]
      .filter((label) => label.textContent).map((label) => [label, boxOf(label)]);
    labels.forEach(([label, box], index) => {
      const text = label.textContent;
      if (parseFloat(getComputedStyle(label).fontSize) < 11) faults.add(`${text} is small`);
      if (box.left < frame.left - 2 || box.right > frame.right + 2) {
        faults.add(`${text} sticks out`);
      }
      for (const [other, otherBox] of labels.slice(0, index)) {
        if (cross(box, otherBox)) faults.add(`${text} covers ${other.textContent}`);
      }
    });
  };

  let seed = 1;
  const random = () => (seed = seed * 16807 % 2147483647) / 2147483647;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const controls = stage.querySelectorAll("button, input, .ls-handle");
  inspect();
  for (let turn = 0; turn < 60; turn++) {
    const control = pick(controls);
    if (control.type === "range") {
      control.value = random() * 1.05 * control.max;
      control.dispatchEvent(new Event("input"));
    } else if (control.matches(".ls-handle")) {
      const picture = control.parentNode.querySelector("svg");
      const { x, y, width, height } = boxOf(picture);
      const place = { clientX: x + random() * width, clientY: y + random() * height };
      control.focus({ preventScroll: true });
      picture.dispatchEvent(new MouseEvent("click", place));
    } else control.click();
    inspect();
  }

  // The walk need not reach every sentence, so try each for size.
  const { words } = JSON.parse(stage.parentNode.querySelector("script").textContent);
  for (const [key, text] of Object.entries(words)) {
    if (key === "try") continue;
    stage.querySelector("[role=status]").textContent = text.replace(/\{.*?\}/g, "00.00");
    if (boxOf(stage).height > height + 0.5) faults.add(`the words for ${key} do not fit`);
  }
  return [...faults];
});
