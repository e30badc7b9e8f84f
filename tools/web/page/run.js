// Runs a game in a canvas. docs/web.md describes it.
import { download } from "./download.js";
import { Gamepads } from "./gamepads.js";
import { listen } from "./input.js";
import { Screen } from "./screen.js";

/**
 * @typedef {object} Options
 * @property {string} [script] Default: the one that the folder was built for.
 * @property {string[]} [args] The script's `arg`, from 1.
 * @property {number} [frames] Runs so many, an update and a picture each, and ends.
 * @property {(share: number) => void} [onProgress] Of the download, from 0 to 1.
 * @property {() => void} [onStart] The script has loaded.
 * @property {(title: string) => void} [onTitle]
 * @property {(line: string) => void} [onPrint] Default: the console.
 * @property {(message: string) => void} [onError] One that the script has not handled. The console gets all.
 * @property {() => void} [onEnd] The game has quit or failed, or the script started none.
 */

// As in web.h.
const ATTENDED = 0, UNFOCUSED = 1, HIDDEN = 2, WITHOUT_GL = 3;

// In milliseconds. A hidden page gets no animation frames.
const HIDDEN_INTERVAL = 50;
const ERRORS_REMEMBERED = 8;

export class Game {
  /** @type {string[]} */
  errors = [];
  ending = new AbortController();
  hasGl = false;
  now = 0;

  /**
   * @param {import("./runtime.js").Runtime} runtime
   * @param {Screen} screen
   * @param {Options} options
   */
  constructor(runtime, screen, options) {
    this.runtime = runtime;
    this.screen = screen;
    this.options = options;
    this.gamepads = new Gamepads(this);
    this.web = runtime._web_new();
    if (!this.web) throw new Error("out of memory");
    this.L = runtime._web_state(this.web);
  }

  /** The event that tells of a loss comes later than the loss. */
  get canDraw() {
    return this.hasGl && !this.screen.gl.isContextLost();
  }

  /**
   * Adds a listener that lasts as long as the game.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  on(target, type, listener) {
    target.addEventListener(type, event => this.guard(() => listener(event)), {
      signal: this.ending.signal,
      passive: false,
    });
  }

  /**
   * After an exception has passed through the runtime, nothing in it can be trusted.
   * @param {() => void} work
   */
  guard(work) {
    try {
      if (!this.ending.signal.aborted) work();
    } catch (/** @type {any} */ error) {
      if (error.name != "ExitStatus") this.reportError(`the runtime failed: ${error}`, false);
      this.end();
    }
  }

  end() {
    this.ending.abort();
    this.options.onEnd?.();
  }

  /**
   * An error that comes again every frame is told once.
   * @param {string} message
   * @param {boolean} isHandled
   */
  reportError(message, isHandled) {
    if (this.errors.includes(message)) return;
    this.errors = [message, ...this.errors.slice(0, ERRORS_REMEMBERED - 1)];
    console.error(message);
    if (!isHandled) this.options.onError?.(message);
  }

  attachGl() {
    // Registering enables the extensions, which a restored context has forgotten.
    const { GL } = this.runtime;
    GL.makeContextCurrent(GL.registerContext(this.screen.gl, { majorVersion: 1 }));
    this.hasGl = Boolean(this.runtime._web_attach_gl(this.web));
    return this.hasGl;
  }

  recoverFromLosses() {
    this.on(this.screen.canvas, "webglcontextlost", () => {
      this.runtime._ej_lua_release_input(this.L);
      this.tick(performance.now());
      this.runtime._web_abandon_gl(this.web);
      this.hasGl = false;
    });
    this.on(this.screen.canvas, "webglcontextrestored", () => {
      if (!this.screen.gl.isContextLost() && !this.attachGl() && !this.screen.gl.isContextLost()) this.end();
    });
  }

  /** @param {string[]} args The script, and then its arguments. */
  load(args) {
    const { ccall } = this.runtime;
    /** @type {(text: string, index: number) => number} */
    const set = (text, i) => ccall("web_set_argument", "number", ["number", "number", "string"], [this.web, i, text]);
    return args.every(set) && ccall("web_run_file", "number", ["number", "string"], [this.web, args[0]]);
  }

  /** @param {number} now In milliseconds. */
  tick(now) {
    const hasFocus = document.hasFocus() && this.screen.canvas.matches(":focus");
    const attention = !this.canDraw ? WITHOUT_GL : document.hidden ? HIDDEN : hasFocus ? ATTENDED : UNFOCUSED;
    if (attention < HIDDEN) this.gamepads.poll();
    // An animation frame's time is that of its beginning, which may lie before a timer's.
    this.now = Math.max(this.now, now);
    if (!this.runtime._web_tick(this.web, this.now, attention)) this.end();
  }

  playInRealTime() {
    const frame = (/** @type {number} */ now) => this.guard(() => {
      requestAnimationFrame(frame);
      this.tick(now);
    });
    const tickIfHidden = () => document.hidden && this.tick(performance.now());
    const timer = setInterval(() => this.guard(tickIfHidden), HIDDEN_INTERVAL);
    this.ending.signal.addEventListener("abort", () => clearInterval(timer));
    this.on(document, "visibilitychange", tickIfHidden);
    this.recoverFromLosses();
    listen(this);
    this.screen.canvas.focus({ preventScroll: true });
    requestAnimationFrame(frame);
  }

  /** @param {string} script */
  play(script) {
    const { args = [], frames, onStart } = this.options;
    if (!this.attachGl() || !this.load([script, ...args])) return this.end();
    onStart?.();
    if (!this.runtime._ej_lua_has_started(this.L)) return this.end();
    if (!frames) return this.playInRealTime();
    for (let left = frames; left > 0 && this.runtime._web_step(this.web);) left--;
    this.end();
  }
}

/**
 * @param {HTMLCanvasElement} canvas Its size comes from the page's style.
 * @param {Options} [options]
 */
export async function run(canvas, options = {}) {
  try {
    const screen = new Screen(canvas);
    const page = {
      fitCanvas: (/** @type {boolean} */ dense) => screen.fit(dense),
      /** @type {(title: string, fullscreen: boolean) => void} */
      configure(title, fullscreen) {
        if (title) options.onTitle?.(title);
        screen.setFullscreen(fullscreen);
      },
      /** @type {Game["reportError"]} */
      reportError: (message, isHandled) => game.reportError(message, isHandled),
    };
    // Emscripten's own standard input is a dialog box.
    const settings = { page, print: options.onPrint, stdin: () => null };
    const { runtime, script } = await download(settings, share => options.onProgress?.(share));
    await screen.whenReady();
    const game = new Game(runtime, screen, options);
    options.onTitle?.(options.script ?? script);
    game.guard(() => game.play(options.script ?? script));
  } catch (/** @type {any} */ error) {
    console.error(error.message);
    options.onError?.(error.message);
    options.onEnd?.();
  }
}
