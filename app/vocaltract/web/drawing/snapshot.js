// @ts-nocheck
/** A PNG of the picture, in the colours that the page gave it. */

import { html } from "../dom.js";

const STYLES = [
  "fill",
  "stop-color",
  "fill-opacity",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "font-size",
  "font-family",
  "font-weight",
];

export async function snapshot(picture, size) {
  const copy = picture.cloneNode(true);
  const copies = copy.querySelectorAll("path, text, stop");
  picture.querySelectorAll("path, text, stop").forEach((element, index) => {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("width", size);
  copy.setAttribute("height", size);
  const file = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
  const image = html("img", { src: URL.createObjectURL(file) });
  const canvas = html("canvas", { width: size, height: size });
  const context = canvas.getContext("2d");
  context.fillStyle = getComputedStyle(picture).backgroundColor;
  context.fillRect(0, 0, size, size);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  context.drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
