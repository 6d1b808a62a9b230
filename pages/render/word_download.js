// Word's two errands in the browser: drawing the charts as pictures, and saving the finished file.

const done = (window[Symbol.for("chalkstat.word")] ??= new Set());

async function picture({ name, data, layout }, scale) {
  const camera = window[Symbol.for("chalkstat")]?.cameras.get(name);
  if (layout.scene && camera) layout.scene.camera = camera;
  try {
    const config = { plotGlPixelRatio: scale };
    const address = await Plotly.toImage({ data, layout, config }, { format: "png", width: layout.width, height: layout.height, scale });
    return address.split(",")[1];
  } catch {
    return ""; // the document says so in the chart's place
  }
}

function save(name, content) {
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
  const href = URL.createObjectURL(new Blob([bytes], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default async function ({ data, setStateValue }) {
  // Every rerun calls this again.
  if (done.has(data.errand)) return;
  done.add(data.errand);
  if (data.file) {
    save(data.name, data.file);
    return setStateValue("answer", []);
  }
  await import(new URL(data.library, location));
  const pictures = [];
  for (const figure of JSON.parse(data.figures)) pictures.push(await picture(figure, data.scale));
  setStateValue("answer", pictures);
}
