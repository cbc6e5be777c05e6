// Uses the page of page_spec.lua as a viewer would, and leaves what it saw in an attribute.
const one = (selector) => document.querySelector(selector);
const texts = (...selectors) => selectors.map((selector) => one(selector).textContent);
const [slider, field] = [one("#time"), one("#field")];

function pixel(x, y) {
  const scale = Math.min(field.width / 105, field.height / 55);
  const place = [field.width / 2 + (x - 50) * scale, field.height / 2 - (y - 25) * scale];
  const [red, green, blue] = field.getContext("2d").getImageData(...place, 1, 1).data;
  return "#" + ((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0");
}

function slide(time) {
  slider.value = time;
  slider.dispatchEvent(new Event("input"));
  return {
    texts: texts("#clock", "#score", ".state", ".details"),
    east: [...document.querySelectorAll("#east-agents :is(.details, .state)")].map((line) => line.textContent),
    pixels: { wall: pixel(5, 45), at20: pixel(17, 25), at70: pixel(67, 25), east: pixel(87, 10), thing: pixel(70, 40) },
  };
}

function press(key, shiftKey = false) {
  slider.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  return slider.valueAsNumber;
}

const found = { dead: { ...slide(3000), centre: pixel(90, 10) }, late: slide(6000), early: slide(1000) };
found.times = [press("ArrowRight"), press("ArrowRight", true), press("ArrowLeft"), press("End"), press("Home")];
found.buttons = [" ", " "].map((key) => (press(key), one("#play").textContent));
press("h");
found.heat = { path: pixel(50, 25), elsewhere: pixel(30, 42) };
found.names = texts("#west-name", "#about", "#fault", ".name");
found.images = document.images.length;
document.body.dataset.found = encodeURIComponent(JSON.stringify(found));
