// The component: a row of plots. With a slider, it swaps in values that Python worked out for each position.

const PLAY_SECONDS = 10;
const SETTLE_MS = 150;
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)));

class LiveChart {
  constructor(parent) {
    this.figures = element("div", { className: "chalk-readouts" });
    this.plots = element("div", { className: "chalk-panels" });
    this.root = element("div", { className: "chalk-live" }, this.figures, this.plots);
    this.root.chart = this;
    parent.append(this.root);
    this.resizing = new ResizeObserver(() => [...this.plots.children].forEach(refit));
    this.resizing.observe(this.root);
    // A click elsewhere may remove the chart before its slider has settled.
    this.clickedElsewhere = (event) => this.settling && !this.root.contains(event.target) && this.settle();
    addEventListener("pointerdown", this.clickedElsewhere, true);
  }

  // More positions have been worked out. A slider that the user has moved stays where it is.
  feed({ content, position }) {
    const data = { ...this.component.data, content, position: this.touched ? this.input.valueAsNumber : position };
    this.update({ ...this.component, data });
  }

  async update(component) {
    const { data, setTriggerValue, setStateValue } = (this.component = component);
    this.root.dataset.name = data.name ?? "";
    this.report = (position) => setTriggerValue("released", position);
    const colour = getComputedStyle(this.root).color;
    const changed = data.content !== this.source || colour !== this.colour;
    if (changed) {
      Object.assign(this, { source: data.content, colour }, JSON.parse(data.content));
      this.layOut();
    }
    // An answer to an earlier release must not pull the slider back from where the user has it now.
    if (this.slider && (changed || data.position === this.awaited)) this.awaited = null;
    if (this.slider && !this.awaited && !this.dragging && !this.playing) this.input.value = data.position;
    await loadPlotly(data.library);
    // The charts on the screen are painted before those below it are begun.
    if (changed && this.root.getBoundingClientRect().top > innerHeight) await afterPaint();
    if (!this.root.isConnected) return;
    if (changed) {
      const at = this.slider && this.putFrameInData();
      await Promise.all(this.panels.map((panel, i) => draw(panel, this.plots.children[i], colour)));
      this.painted = at;
    }
    if (this.slider) this.paint();
    if (data.selectable) reportSelections(this.plots.children[0], (chosen) => setStateValue("selected", chosen));
  }

  layOut() {
    this.panels.forEach((panel, i) => {
      const plot = this.plots.children[i] ?? this.plots.appendChild(newPlot(panel));
      plot.ariaLabel = panel.name;
      plot.style.cssText = `flex: ${panel.width} 1 ${panel.width * 130}px; height: ${panel.layout.height}px`;
      // Where the scales are tied, a narrow chart must be lower too.
      if (panel.layout.scene) plot.style.maxHeight = "80vw";
      if (panel.layout.yaxis?.scaleanchor) plot.style.maxHeight = "90vw";
    });
    if (!this.slider) return;
    if (!this.input) this.addControls();
    this.input.max = this.slider.last;
    this.jump.textContent = this.slider.jump_label;
    this.play.style.display = this.slider.plays ? "" : "none";
    this.values = this.slider.readouts.map(() => element("strong"));
    this.figures.replaceChildren(
      ...this.slider.readouts.map(({ label, meaning }, i) =>
        element("div", { title: meaning }, element("span", {}, label), this.values[i]),
      ),
    );
  }

  addControls() {
    this.input = element("input", {
      type: "range",
      min: 1,
      step: 1,
      oninput: () => this.moved(),
      onchange: () => this.release(),
      onpointerdown: () => (this.dragging = true),
      onpointerup: () => (this.dragging = false),
      onpointercancel: () => (this.dragging = false),
    });
    this.caption = element("span", { className: "chalk-position" });
    this.play = element("button", { onclick: () => (this.playing ? this.release() : this.start()) }, "Play");
    this.jump = element("button", {
      onclick: () => {
        this.input.value = this.slider.jump_to;
        this.moved();
        this.release();
      },
    });
    const labelled = element("label", {}, this.caption, this.input);
    this.root.append(element("div", { className: "chalk-controls" }, this.play, labelled, this.jump));
  }

  // So that a new chart is drawn once, at the slider's position, which is returned.
  putFrameInData() {
    const at = this.input.valueAsNumber - 1;
    for (const { frames, data } of this.panels) {
      frames.forEach((frame, n) => {
        for (const [name, values] of Object.entries(frame)) {
          const path = name.split(".");
          const owner = path.slice(0, -1).reduce((part, key) => part[key], data[data.length - frames.length + n]);
          owner[path.at(-1)] = values[at];
        }
      });
    }
    return at;
  }

  paint() {
    const at = this.input.valueAsNumber - 1;
    const { label, readouts } = this.slider;
    this.caption.textContent = readouts.length ? label : `${label} ${at + 1}`;
    readouts.forEach(({ values }, i) => (this.values[i].textContent = values[at]));
    if (at === this.painted) return;
    this.painted = at;
    this.panels.forEach(({ frames, data, only_lines_move }, i) => {
      const plot = this.plots.children[i];
      // One call moves all the traces. Plotly leaves an attribute alone where its value is undefined.
      const changes = frames.flatMap(Object.keys).map((name) => [name, frames.map((frame) => frame[name]?.[at])]);
      const traces = frames.map((_, n) => data.length - frames.length + n);
      if (!changes.length || !plot.data) return;
      if (!only_lines_move) return void Plotly.restyle(plot, Object.fromEntries(changes), traces);
      const moved = frames.map((frame) => Object.fromEntries(Object.keys(frame).map((name) => [name, frame[name][at]])));
      // A move that the next one overtakes is rejected, which is no fault.
      Plotly.animate(plot, { data: moved, traces }, AT_ONCE).catch(() => {});
    });
  }

  moved() {
    this.touched = true;
    this.input.value = Math.min(this.input.valueAsNumber, this.slider.reached ?? this.slider.last);
    this.stop();
    this.queued ??= requestAnimationFrame(() => {
      this.queued = null;
      this.paint();
    });
  }

  release() {
    this.stop();
    this.awaited = this.input.valueAsNumber;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.settle(), SETTLE_MS);
  }

  settle() {
    clearTimeout(this.settling);
    this.settling = null;
    this.report(this.awaited ?? this.input.valueAsNumber);
  }

  start() {
    const from = this.input.valueAsNumber < this.slider.last ? this.input.valueAsNumber : 1;
    const began = performance.now();
    const step = () => {
      const advance = ((performance.now() - began) / 1000 / PLAY_SECONDS) * Math.max(this.slider.last, 30);
      this.input.value = Math.floor(from + advance);
      this.paint();
      if (this.input.valueAsNumber === this.slider.last) this.release();
      else this.playing = requestAnimationFrame(step);
    };
    this.play.textContent = "Pause";
    this.playing = requestAnimationFrame(step);
  }

  stop() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    if (this.play) this.play.textContent = "Play";
  }

  remove() {
    this.stop();
    clearTimeout(this.settling);
    removeEventListener("pointerdown", this.clickedElsewhere, true);
    this.resizing.disconnect();
    [...this.plots.children].forEach(discard);
    this.root.remove();
  }
}

export default function (component) {
  if (!component.data.content) return void loadPlotly(component.data.library);
  const { feeds } = component.data;
  if (feeds) return void document.querySelector(`.chalk-live[data-name="${feeds}"]`)?.chart.feed(component.data);
  const parent = component.parentElement;
  (parent.liveChart ??= new LiveChart(parent)).update(component);
  return () => {
    parent.liveChart?.remove();
    parent.liveChart = null;
  };
}
