/** The sounds of DEUCE$: dice on concrete, clay chips, and the buzz of a sign. */

import { knock, tone, vibrate } from "../../shell/sound.js";

/**
 * @param {number[]} notes in hertz
 * @param {OscillatorType} wave
 */
function riff(notes, wave, step = 0.09) {
  for (const [place, hertz] of notes.entries()) tone(hertz, { wave, at: place * step, length: 0.28, volume: 0.06 });
}

const kick = (at = 0) => tone(120, { slideTo: 42, at, length: 0.3, volume: 0.4 });

export const streetSounds = {
  rattle: () => knock(1800 + Math.random() * 1800, { length: 0.03, volume: 0.3 }),
  land() {
    knock(1500, { volume: 0.7 });
    knock(2100, { at: 0.07, volume: 0.5 });
    knock(2600, { at: 0.16, length: 0.03, volume: 0.25 });
  },
  /** @param {number} chips */
  chips(chips) {
    for (let chip = 0; chip < Math.min(chips, 8); chip++) knock(2400 + Math.random() * 900, { at: chip * 0.05 });
  },
  won() {
    riff([523, 784], "triangle");
    vibrate(15);
  },
  lost: () => riff([196, 156], "triangle"),
  tie: () => riff([330, 330], "triangle"),
  good() {
    kick();
    riff([262, 311, 392, 466, 523], "square", 0.07);
    vibrate([25, 40, 25, 40, 70]);
  },
  bad() {
    kick();
    tone(220, { wave: "sawtooth", slideTo: 55, length: 0.7, volume: 0.07 });
    vibrate(160);
  },
  heat() {
    kick();
    kick(0.22);
  },
  card: () => riff([988, 1319], "sine", 0.06),
  yourTurn() {
    riff([659, 880], "sine", 0.11);
    vibrate([20, 60, 20]);
  },
};
