// Word's two errands in the browser: drawing the charts as pictures, and saving the finished file.

// Kept on the window, as every rerun calls this script again, and a change of page mounts it anew.
const latest = (window[Symbol.for("chalkstat.word")] ??= {});

function hasWebGL() {
  return (latest.hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl")));
}

async function picture({ name, flat, ...figure }, { scale, library }) {
  const { data, layout } = flat && !hasWebGL() ? flat : figure;
  const camera = window[Symbol.for("chalkstat")]?.cameras.get(name);
  if (layout.scene && camera) layout.scene.camera = camera;
  try {
    await import(new URL(library, location)); // which sets window.Plotly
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

async function carryOut(data) {
  const pictures = [];
  if (data.file) save(data.name, data.file);
  else for (const figure of JSON.parse(data.figures)) pictures.push(await picture(figure, data));
  return pictures;
}

export default async function ({ data, setStateValue }) {
  if (!data?.errand) return;
  if (latest.errand !== data.errand) Object.assign(latest, { errand: data.errand, answer: carryOut(data) });
  const call = (latest.call = {});
  const answer = await latest.answer;
  if (call === latest.call) setStateValue("answer", answer);
}
