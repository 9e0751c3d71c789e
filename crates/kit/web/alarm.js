// Wakes the game at the earliest time that it has asked for. A game that asks for none costs nothing.

/** Browsers take a longer delay for none. */
const LONGEST_DELAY = 2 ** 31 - 1;

export class Alarm {
  #turn;
  #timer = 0;
  #due = Infinity;
  #frame = 0;
  /** Unlike a timer, a message is not held back by 4 ms, and it still lets input and drawing in. */
  #channel = new MessageChannel();
  #isPosted = false;

  /** @param {() => void} turn */
  constructor(turn) {
    this.#turn = turn;
    this.#channel.port1.onmessage = () => {
      this.#isPosted = false;
      this.ring();
    };
  }

  /** Takes a turn now. Each turn asks anew. */
  ring() {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    this.#turn();
  }

  /** @param {number} milliseconds */
  ringIn(milliseconds) {
    const due = performance.now() + milliseconds;
    if (milliseconds <= 0) {
      if (!this.#isPosted) this.#channel.port2.postMessage(null);
      this.#isPosted = true;
    } else if (due < this.#due) {
      clearTimeout(this.#timer);
      this.#due = due;
      this.#timer = window.setTimeout(() => this.ring(), Math.min(Math.ceil(milliseconds), LONGEST_DELAY));
    }
  }

  ringForFrame() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.ring();
    });
  }
}
