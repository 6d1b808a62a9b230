// What only the browser tab can do: keep the styles, the secret and a backup of the work, the address bar, and leaving.

const SECRET = "chalkstat.secret";
const BACKUP = "chalkstat.backup";
// How long after typing its rerun has surely started, and how long a download waits for one to end.
const TYPING_MS = 700;
const PATIENCE_MS = 2500;
const CLICKER = { PageDown: "next", ArrowRight: "next", ArrowDown: "next", PageUp: "back", ArrowLeft: "back", ArrowUp: "back" };
const USES_ARROWS = "[role=slider], [type=range], [type=radio], [role=listbox], [data-testid=stDataFrame]";

const app = () => document.querySelector("[data-testid=stApp]");
const isRunning = () => app().dataset.testScriptState !== "notRunning";
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const isTypedIn = (target) => target.closest?.("input:not([type=range], [type=checkbox], [type=radio]), textarea");
// A picker keeps the focus after a choice, but has no typing of its own to undo.
const isShutPicker = (target) => target.matches?.("[role=combobox][aria-expanded=false]");

class BrowserTab {
  constructor() {
    // After Streamlit's own styles, and before those of Present.
    document.body.prepend((this.styles = document.createElement("style")));
    addEventListener("popstate", (event) => this.moved(event.state?.place));
    addEventListener("beforeunload", (event) => this.unsaved && event.preventDefault());
    addEventListener("keydown", (event) => this.undoByKey(event));
    addEventListener("keydown", (event) => this.turnLesson(event));
    addEventListener("click", copy);
    addEventListener("click", save);
    addEventListener("click", (event) => this.downloadWhenCurrent(event), true);
    for (const kind of ["input", "focusout"]) {
      addEventListener(kind, (event) => isTypedIn(event.target) && (this.typedAt = performance.now()), true);
    }
    // An idle page reconnects without a rerun, and would show the results of a server that is gone.
    new MutationObserver(() => {
      if (app().dataset.testConnectionState === "CONNECTED") this.send("woke", Date.now());
    }).observe(app(), { attributeFilter: ["data-test-connection-state"] });
  }

  update({ data, setTriggerValue }) {
    this.send = setTriggerValue;
    if (data.styles) this.styles.textContent = data.styles;
    if (data.question) return this.introduce(data.question);
    this.unsaved = data.unsaved;
    sessionStorage.setItem(SECRET, data.secret);
    this.writeAddress(data);
    // An older backup must not outlive one that is too large to keep.
    sessionStorage.removeItem(BACKUP);
    try {
      sessionStorage.setItem(BACKUP, data.backup);
    } catch (full) {
      console.warn(full);
    }
  }

  introduce(question) {
    if (question === this.answered) return;
    this.answered = question;
    this.undos = 0;
    this.awaitedMove = null;
    const [secret, backup] = [SECRET, BACKUP].map((name) => sessionStorage.getItem(name));
    this.send("hello", { secret, backup, link: location.search });
  }

  // Only a new page, tab or lesson step makes an entry in the history, so that Back always goes somewhere.
  writeAddress({ link, place, move }) {
    if (this.awaitedMove && move !== this.awaitedMove) return;
    const known = this.awaitedMove ? null : history.state?.place;
    const elsewhere = known?.page === place.page && (known.tab !== place.tab || known.step !== place.step);
    this.awaitedMove = null;
    history[elsewhere ? "pushState" : "replaceState"]({ place }, "", location.pathname + (link && `?${link}`));
  }

  moved(place) {
    if (!place) return;
    this.awaitedMove = Date.now();
    this.send("moved", { ...place, move: this.awaitedMove });
  }

  undoByKey(event) {
    const key = event.key?.toLowerCase();
    const typing = isTypedIn(event.target) && !isShutPicker(event.target);
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || typing) return;
    event.preventDefault();
    // A running total, as presses that come faster than the server answers reach it as one.
    this.undos += key === "y" || event.shiftKey ? -1 : 1;
    this.send("undos", { total: this.undos });
  }

  turnLesson(event) {
    const button = document.querySelector(`.st-key-lesson-${CLICKER[event.key]} button`);
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!button || modified || isTypedIn(event.target) || event.target.closest?.(USES_ARROWS)) return;
    event.preventDefault();
    button.click();
  }

  // A click that ends some typing would download what the page held before it, or fail as its button is replaced.
  async downloadWhenCurrent(event) {
    const holder = event.target.closest?.("[data-testid=stDownloadButton]")?.closest("[class*=st-key-]");
    const untilSent = (this.typedAt ?? -Infinity) + TYPING_MS - performance.now();
    if (!holder || !event.isTrusted || (untilSent <= 0 && !isRunning())) return;
    event.stopPropagation();
    const name = [...holder.classList].find((name) => name.startsWith("st-key-"));
    await pause(untilSent);
    for (let waited = 0; isRunning() && waited < PATIENCE_MS; waited += 50) await pause(50);
    document.getElementsByClassName(name)[0]?.querySelector("button")?.click();
  }
}

export default function (component) {
  (window[Symbol.for("chalkstat.tab")] ??= new BrowserTab()).update(component);
}
