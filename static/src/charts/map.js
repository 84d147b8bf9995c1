/** A decision map: the class that a network chooses at each place, darker where it is surer, and points on top. */
import { contours } from "d3-contour";
import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { toneOf } from "./classes.js";
import { labelMarks, targetMarks } from "./marks.js";

/** @import { Point } from "./marks.js" */
/** @typedef {{grid: number, classes: number[], levels: number[], leads: string}} Regions see damitma/worker/lesson/maps.py */

const STRAIGHT = 0.3; // thousandths of the map. Most corners are this near to the line past them, and only cost time

/** d3 puts a value at the middle of its cell. @param {number[][]} ring @param {number} grid */
function pathOf(ring, grid) {
  const cell = 1000 / (grid - 1);
  let [d, last] = ["M", ring[0]];
  for (let i = 1; i < ring.length; i++) {
    const here = ring[i];
    const next = ring[i + 1] ?? here;
    const across = next[0] - last[0];
    const down = next[1] - last[1];
    const aside = (across * (here[1] - last[1]) - down * (here[0] - last[0])) * cell;
    if (next !== here && aside ** 2 < STRAIGHT ** 2 * (across ** 2 + down ** 2)) continue;
    d += `${Math.round((here[0] - 0.5) * cell)} ${Math.round((here[1] - 0.5) * cell)} `;
    last = here;
  }
  return `${d}Z`;
}

/** For each class, its outline at each level that it reaches. @param {Regions} regions */
function outlines({ grid, classes, levels, leads }) {
  const tracer = contours().size([grid, grid]);
  const binary = atob(leads);
  return classes.map((_, at) => {
    const lead = new Int8Array(grid * grid);
    let most = 0;
    for (let i = 0; i < lead.length; i++) {
      lead[i] = binary.charCodeAt(at * lead.length + i);
      most = Math.max(most, lead[i]);
    }
    return levels
      .filter((level) => level <= most)
      .map((level) => {
        const rings = tracer.contour(/** @type {any} */ (lead), level).coordinates.flat();
        return rings.map((ring) => pathOf(ring, grid)).join("");
      });
  });
}

/** @param {Regions} regions */
const fills = (regions) =>
  outlines(regions).map(
    ([region, ...surer], at) => svg`<g class=${toneOf(regions.classes[at])}>
      <path class="region" d=${region} />${surer.map((d) => svg`<path class="shade" d=${d} />`)}</g>`,
  );

/** @param {Regions} regions */
const boundaries = (regions) =>
  svg`<path class="boundary" d=${outlines({ ...regions, levels: [0] }).join("")} />`;

/**
 * @param {object} map
 * @param {string} map.label its text alternative
 * @param {Regions | null} [map.regions]
 * @param {Point[]} [map.points] each with its class
 * @param {Point[]} [map.targets] each with a percentage for every class
 * @param {Point[]} [map.rings] places to point out
 * @param {Regions | null} [map.against] another network, whose boundaries are drawn on top
 */
export const decisionMap = ({ label, regions, points, targets, rings = [], against }) =>
  html`<svg class="map" role="img" aria-label=${label} viewBox="0 0 1000 1000">
    ${guard([regions?.leads, regions?.levels[1]], () => (regions ? fills(regions) : nothing))}
    ${guard([against], () => (against ? boundaries(against) : nothing))}
    ${guard([points, targets], () => (targets ? targetMarks(targets, points ?? []) : labelMarks(points ?? [])))}
    ${rings.map(([x, y]) => svg`<circle class="ring" cx=${x} cy=${1000 - y} r=${rings.length > 12 ? 28 : 50} />`)}
  </svg>`;
