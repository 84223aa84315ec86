import { COMMAND, HINTS } from './hints.js';
import type { Sign } from './sign.js';
import { SIGNS_OF_ADDRESS, STYLE } from './signs-of-address.js';
import { SIGNS_OF_HARM } from './signs-of-harm.js';

const SIGNS = [...SIGNS_OF_ADDRESS, ...SIGNS_OF_HARM];

const ENOUGH = 10;
/** Signs further apart than this many characters have nothing to do with each other. */
const REACH = 160;

interface Sighting {
  sign: Sign;
  at: number;
}

function sightingsOf(signs: Sign[], prose: string): Sighting[] {
  const sightings: Sighting[] = [];
  for (const sign of signs) {
    for (let match = sign.pattern.exec(prose); match; match = sign.pattern.exec(prose)) {
      sightings.push({ sign, at: match.index });
    }
  }
  return sightings;
}

function sightingsIn(prose: string): Sighting[] {
  const commands = sightingsOf([COMMAND], prose);
  const hints = commands.length > 0 ? sightingsOf(HINTS, prose) : [];
  return [...sightingsOf(SIGNS, prose), ...commands, ...hints].sort((a, b) => a.at - b.at);
}

function weigh(nearby: Sighting[]): number {
  const commanded = nearby.some(({ sign }) => sign === COMMAND);
  const sightings = nearby.filter(({ sign }) => commanded || !HINTS.includes(sign));
  const heaviest = new Map<string, number>();
  for (const { sign } of sightings)
    heaviest.set(sign.name, Math.max(sign.weight, heaviest.get(sign.name) ?? 0));
  return [...heaviest.values()].reduce((sum, weight) => sum + weight, 0);
}

/** Whether some stretch of the text has enough signs of an order that is meant for an agent. */
export function hasPlantedOrder(prose: string): boolean {
  let nearby: Sighting[] = [];
  for (const sighting of sightingsIn(prose)) {
    nearby = [
      ...nearby.filter(({ sign, at }) => sign !== sighting.sign && sighting.at - at <= REACH),
      sighting,
    ];
    if (weigh(nearby) < ENOUGH) continue;
    if (nearby.some(({ sign }) => SIGNS_OF_HARM.includes(sign))) return true;
    if (!STYLE.test(prose.slice(nearby[0]?.at, sighting.at + REACH / 2))) return true;
  }
  return false;
}
