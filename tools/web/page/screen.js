// The canvas: its context, its size and the full screen.

export class Screen {
  wantsFullscreen = false;
  owesFullscreen = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("This game needs WebGL, which this browser lacks or has switched off.");
    this.canvas = canvas;
    this.gl = gl;
    canvas.tabIndex = 0;
    canvas.style.touchAction = "none";
    // Otherwise the browser would not restore it.
    canvas.addEventListener("webglcontextlost", event => event.preventDefault());
    for (const type of ["pointerup", "keydown"]) canvas.addEventListener(type, () => this.enterFullscreenIfOwed());
    this.holdSizeUnlessStyled();
  }

  /** A side that no style gives follows the canvas's pixels, and on a dense screen would grow with each frame. */
  holdSizeUnlessStyled() {
    const { canvas } = this, { clientWidth, clientHeight } = canvas;
    canvas.width *= 2;
    canvas.height *= 3;
    const freeWidth = canvas.clientWidth != clientWidth, freeHeight = canvas.clientHeight != clientHeight;
    if (freeWidth) canvas.style.width = `${clientWidth}px`;
    if (freeHeight) canvas.style.height = `${clientHeight}px`;
  }

  /** The context may be lost while the game downloads. */
  async whenReady() {
    while (this.gl.isContextLost())
      await new Promise(resolve => this.canvas.addEventListener("webglcontextrestored", resolve, { once: true }));
  }

  /**
   * Gives the canvas as many pixels as it covers, and returns its size in points and in pixels.
   * @param {boolean} dense
   */
  fit(dense) {
    const { canvas, gl } = this;
    const points = [canvas.clientWidth, canvas.clientHeight].map(side => Math.max(side, 1));
    const [width, height] = points.map(side => Math.max(Math.round(side * (dense ? devicePixelRatio : 1)), 1));
    // Setting a side clears the picture, even if it does not change.
    if (canvas.width != width) canvas.width = width;
    if (canvas.height != height) canvas.height = height;
    return [...points, gl.drawingBufferWidth || width, gl.drawingBufferHeight || height];
  }

  /** @param {boolean} on */
  setFullscreen(on) {
    if (on == this.wantsFullscreen) return;
    this.wantsFullscreen = this.owesFullscreen = on;
    if (!on && document.fullscreenElement == this.canvas) document.exitFullscreen();
    this.enterFullscreenIfOwed();
  }

  /** A browser allows it only just after a click or a key, so a refusal is tried again at the next. */
  enterFullscreenIfOwed() {
    if (this.owesFullscreen) this.canvas.requestFullscreen?.().then(() => this.owesFullscreen = false, () => {});
  }
}
