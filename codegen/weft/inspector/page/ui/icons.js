/** Line icons on a grid of 16 by 16. */

const paths = {
  table: "M2 3h12v10H2zM2 6.5h12M2 9.8h12M6 3v10",
  tree: "M2 2.5h6M4 2.5v10h3M4 7.5h3M9.5 7.5H14M9.5 12.5H14",
  map: "M2.5 2v11.5H14M6 10h.1M7.5 5.5h.1M10 8.5h.1M12.5 4h.1",
  globe: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M2 8h12M8 2c-3 3-3 9 0 12M8 2c3 3 3 9 0 12",
  schedule: "M2 3.5h6M5 8h9M3.5 12.5h6",
  history: "M2.5 8a5.5 5.5 0 1 0 1.8-4.1L2.5 5.5M2.5 2.5v3h3M8 5v3.2l2 1.3",
  memory: "M4 4h8v8H4zM6.5 2v2M9.5 2v2M6.5 12v2M9.5 12v2M2 6.5h2M2 9.5h2M12 6.5h2M12 9.5h2",
  compare: "M8 2v12M5.5 4H2v8h3.5M10.5 4H14v8h-3.5",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M3.5 3.5L10 8l-6.5 4.5zM12.5 3.5v9",
  record: "M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8 6 12.5",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  download: "M8 2.5v8M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3L14 14",
  plot: "M2 11.5l3.5-5 3.5 3.5 5-6.5",
  go: "M3 8h10M9 4l4 4-4 4",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  columns: "M2 3h12v10H2zM6 3v10M10 3v10",
  theme: "M13.5 9.5a5.7 5.7 0 1 1-7-7 4.8 4.8 0 0 0 7 7",
  keys: "M1.5 4h13v8h-13zM4.5 6.7h.1M8 6.7h.1M11.5 6.7h.1M5 9.5h6",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
  plug: "M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5V14",
  pointer: "M3.5 2.5l9.5 5-4.2 1.3L7 13z",
};

/** @typedef {keyof typeof paths} IconName */

const SVG = "http://www.w3.org/2000/svg";

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.ariaHidden = "true";
  path.setAttribute("d", paths[name]);
  svg.append(path);
  return svg;
}
