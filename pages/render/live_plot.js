// Draws one figure that Python built.

// A new 3D scene compiles its shaders, so a few are kept for later charts. Browsers allow only so many.
const MAX_SPARE_SCENES = 2;

// Kept on the window, to outlive any one mounting. A plain name there could be taken by a heading's id.
const shared = (window[Symbol.for("chalkstat")] ??= { cameras: new Map(), spareScenes: [] });

const loadPlotly = (url) => import(new URL(url, location)); // which sets window.Plotly

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function newPlot(panel) {
  return (panel.layout.scene && shared.spareScenes.pop()) || element("div", { role: "figure" });
}

const onPhone = () => innerWidth <= 640;
const sizeOf = (plot) => ({ width: plot.clientWidth, height: plot.clientHeight });

async function draw({ name, data, layout: given, config }, plot, colour) {
  const layout = { ...given, ...sizeOf(plot), font: { ...given.font, ...(onPhone() && { size: 11 }) } };
  if (layout.scene) prepareScene(name, layout, colour);
  // A saved picture has neither the page's typeface nor its theme.
  const forSaving = { font: { ...given.font, family: "sans-serif" } };
  plot.save = () =>
    Plotly.downloadImage(
      { data: plot.data, layout: { ...plot.layout, ...forSaving } },
      { ...config.toImageButtonOptions, ...sizeOf(plot) },
    );
  // Plotly builds a scene anew if its options change, so all charts have the same ones.
  shared.saveButton ??= { name: "Download plot", icon: Plotly.Icons.camera, click: (plot) => plot.save() };
  await Plotly.react(plot, data, layout, {
    ...config,
    modeBarButtons: [config.modeBarButtons[0].map((button) => (button === "toImage" ? shared.saveButton : button))],
    toImageButtonOptions: {},
    plotGlPixelRatio: devicePixelRatio > 1 ? 2 : 1.5,
  });
  plot.removeAllListeners("plotly_relayout");
  plot.on("plotly_relayout", (change) => {
    if (change["scene.camera"]) shared.cameras.set(name, structuredClone(change["scene.camera"]));
  });
  plot.onpointerdown = layout.scene ? announceTurn : null;
}

// Plotly announces a new camera only when the button is released over its canvas.
function announceTurn({ target }) {
  const released = (event) => event.target !== target && target.dispatchEvent(new MouseEvent("mouseup"));
  addEventListener("mouseup", released, { once: true });
}

// Reports what the selected points carry, and the box that was drawn around them.
function reportSelections(plot, report) {
  const rowsOf = (event) => (event?.points ?? []).map((point) => point.customdata).filter(Number.isInteger);
  for (const name of ["plotly_selected", "plotly_deselect"]) {
    plot.removeAllListeners(name);
    plot.on(name, (event) => {
      if (event || name === "plotly_deselect") report({ rows: rowsOf(event), box: event?.range ?? null });
    });
  }
}

function prepareScene(name, layout, colour) {
  const { scene } = layout;
  // A redraw in mid-turn comes before Plotly has announced the new camera.
  layout.uirevision = name;
  scene.camera = shared.cameras.get(name) ?? scene.camera;
  // Styles cannot reach a scene's text.
  layout.font.color = colour;
  // A smaller box leaves a phone room for the axes' titles.
  for (const side of onPhone() ? "xyz" : "") {
    scene.aspectratio[side] *= 0.8;
    scene[`${side}axis`].tickfont.size = 11;
  }
}

function refit(plot) {
  const size = sizeOf(plot);
  if (plot.layout && size.width && size.width !== plot.layout.width) Plotly.relayout(plot, size);
}

function discard(plot) {
  plot.remove();
  if (plot.layout?.scene && shared.spareScenes.length < MAX_SPARE_SCENES) shared.spareScenes.push(plot);
  else if (plot.layout) Plotly.purge(plot);
}
