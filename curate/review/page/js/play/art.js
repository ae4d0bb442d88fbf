// The drawings of the tiles, each 32 units square. Their colours, and which of their parts show, come from board.css.

/** The mark of each colour or door, round the origin: triangle, diamond, plus, star, square, cross, bar and dot. */
export const MARKS = [
  "M0-5.6 5.8 4.6H-5.8z",
  "M0-6.2 5.4 0 0 6.2-5.4 0z",
  "M-1.9-5.6h3.8v3.7h3.7v3.8H1.9v3.7h-3.8V1.9h-3.7v-3.8h3.7z",
  "M0-6.4 1.9-2.3l4.4.5L3 1.2l.9 4.4L0 3.4l-3.9 2.2.9-4.4-3.3-3 4.4-.5z",
  "M-4.4-4.4h8.8v8.8h-8.8z",
  "M-5.3-2.7l2.6-2.6L0-2.6l2.7-2.7 2.6 2.6L2.6 0l2.7 2.7-2.6 2.6L0 2.6l-2.7 2.7-2.6-2.6L-2.6 0z",
  "M-6-2.2H6v4.4H-6z",
  "M-4.8 0a4.8 4.8 0 1 0 9.6 0 4.8 4.8 0 1 0-9.6 0z",
];

// Whatever has a direction is drawn pointing left, and turned.
const DRAWINGS = `<svg xmlns="http://www.w3.org/2000/svg" class="sprites" aria-hidden="true"><defs>
  <pattern id="bricks" width="32" height="16" y="2" patternUnits="userSpaceOnUse">
    <path class="mortar" d="M0 7.5h32M0 15.5h32M8 0v7.5M24 0v7.5M0 8v7.5M16 8v7.5M32 8v7.5"/>
  </pattern>
  <pattern id="checks" width="64" height="64" patternUnits="userSpaceOnUse">
    <path class="check" d="M0 0h32v64h32V32H0z"/>
  </pattern>
  <pattern id="hatching" width="5.66" height="5.66" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <path class="hatch" d="M2.83 0v5.66"/>
  </pattern>
  <pattern id="graph-paper" width="32" height="32" patternUnits="userSpaceOnUse">
    <path class="ruling" d="M0 0h32v32H0z"/>
  </pattern>
  <g id="tile-goal">
    <circle class="goal-ring" cx="16" cy="16" r="8"/>
    <circle class="goal-spot" cx="16" cy="16" r="3"/>
  </g>
  <circle id="tile-colored-goal" class="colored-ring" cx="16" cy="16" r="10.5"/>
  <g id="tile-ice">
    <path class="ice-sheet" d="M0 0h32v32H0z"/>
    <path class="ice-glint" d="m6 16 10-10m-4 20 14-14"/>
  </g>
  <g id="tile-crate-ice">
    <rect class="ice-sheet ice-edge" x="5" y="5" width="22" height="22" rx="5"/>
    <path class="ice-glint" d="m11.5 20.5 9-9"/>
  </g>
  <g id="tile-hole">
    <rect class="hole-side" x="2" y="2" width="28" height="28" rx="4"/>
    <rect class="hole-depth" x="2" y="9" width="28" height="21" rx="4"/>
  </g>
  <g id="tile-filled">
    <rect class="filling" x="2.5" y="2.5" width="27" height="27" rx="4"/>
    <path class="filling" d="M11.5 2.5v27m9-27v27"/>
  </g>
  <g id="tile-pit">
    <circle class="pit-depth" cx="16" cy="16" r="11.5"/>
    <circle class="pit-teeth" cx="16" cy="16" r="12.7" pathLength="20"/>
    <circle class="pit-ring" cx="16" cy="16" r="6"/>
  </g>
  <g id="tile-fragile">
    <rect class="slab" x="1.5" y="1.5" width="29" height="29" rx="2"/>
    <path class="cracks" d="m13 2 4 8-6 6 7 6-2 8M17 10l7-1 6 3M11 16l-9 2m16 4 7 2"/>
  </g>
  <path id="tile-arrow" class="arrowhead" d="M7 16 23 6.5v19z"/>
  <g id="tile-gate">
    <path class="gate-posts" d="M4 3.5h24M4 28.5h24"/>
    <path class="gate-chevron" d="m19.5 9.5-8 6.5 8 6.5"/>
  </g>
  <g id="tile-plate">
    <rect class="plate-base" x="1.5" y="1.5" width="29" height="29" rx="2"/>
    <rect class="plate-button" x="6" y="6" width="20" height="20" rx="2"/>
  </g>
  <g id="tile-door">
    <g class="door-leaf">
      <path class="door-back" d="M1 1h30v30H1z"/>
      <path class="door-bars" d="M9.3 1v30M16 1v30M22.7 1v30M1 2.5h30M1 29.5h30"/>
      <circle class="door-boss" cx="16" cy="16" r="8.5"/>
    </g>
    <path class="door-posts" d="M0 0h5v7H0zm27 0h5v7h-5zM0 25h5v7H0zm27 0h5v7h-5z"/>
    <path class="door-bars door-leaf" d="M2.5 1v30M29.5 1v30"/>
  </g>
  <g id="tile-crate">
    <rect class="shade" x="3" y="8" width="26" height="23.5" rx="4"/>
    <rect class="crate-side" x="3" y="6" width="26" height="24" rx="3.5"/>
    <rect class="crate-top" x="3" y="2" width="26" height="24.5" rx="3.5"/>
    <rect class="crate-panel" x="6.5" y="5.5" width="19" height="17.5" rx="1.5"/>
    <path class="crate-planks" d="M12.8 5.5v17.5M19.2 5.5v17.5"/>
    <path class="crate-brace" d="M6.5 23 25.5 5.5"/>
    <circle class="crate-badge" cx="26" cy="6" r="6"/>
    <path class="crate-tick" d="m11 14.5 3.5 3.5 6.5-7.5"/>
    <path class="crate-cross" d="m12 10.2 8 8m0-8-8 8"/>
  </g>
  <g id="tile-player">
    <circle class="player-goal" cx="16" cy="16" r="14.5"/>
    <ellipse class="shade" cx="16" cy="28.5" rx="10" ry="2.8"/>
    <path class="player-boots" d="M12 26v1.8M20 26v1.8"/>
    <rect class="player-body" x="6" y="7" width="20" height="20" rx="8"/>
    <g class="player-face">
      <rect class="player-visor" x="9" y="12" width="14" height="9" rx="4.5"/>
      <path class="player-eyes" d="M13.4 15.5v2M18.6 15.5v2"/>
    </g>
    <path class="player-hat" d="M6.5 10.5a9.5 8.5 0 0 1 19 0z"/>
    <path class="player-brim" d="M5.5 10.5h21M16 2.6v3.6"/>
  </g>
  <g id="tile-open-cell">
    <rect class="open-slab" x="1" y="1" width="30" height="30" rx="3"/>
    <path class="open-sign" d="M12 12.5a4 4 0 1 1 6 3.5c-1.3 .8-2 1.5-2 3m0 4v.01"/>
  </g>
  <g id="tile-pointer">
    <circle class="pointer-disc" cx="28.5" cy="16" r="7"/>
    <path class="pointer-line" d="M32 16h-7m3-3-3 3 3 3"/>
  </g>
</defs></svg>`;

/** Puts the drawings where every board can refer to them. */
export function installArt() {
  if (document.getElementById("tile-door")) return;
  document.body.append(new DOMParser().parseFromString(DRAWINGS, "image/svg+xml").documentElement);
}
