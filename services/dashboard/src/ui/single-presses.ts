const DOUBLE_PRESS_MS = 400;
const SAME_SPOT_PX = 24;

const buttonOf = ({ target }: Event) => (target instanceof Element ? target.closest('button') : null);

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A press often puts the next proposal, conflict or action under the pointer. So the second half of a double click or
 * tap, and an Enter that is held down, press no button.
 */
export function allowOnlySinglePresses() {
  let last: { click: MouseEvent; label?: string } | undefined;

  // A double tap may arrive as two first clicks.
  const echoes = ({ timeStamp, x, y }: MouseEvent, label: string) =>
    last?.label === label &&
    timeStamp - last.click.timeStamp < DOUBLE_PRESS_MS &&
    Math.hypot(x - last.click.x, y - last.click.y) < SAME_SPOT_PX;

  function onClick(click: MouseEvent) {
    const isByKeyboard = click.detail === 0;
    if (isByKeyboard) return;
    const label = buttonOf(click)?.textContent;
    if (label !== undefined && (click.detail > 1 || echoes(click, label))) swallow(click);
    else last = { click, label };
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.repeat && event.key === 'Enter' && buttonOf(event)) swallow(event);
  }

  addEventListener('click', onClick, true);
  addEventListener('keydown', onKeyDown, true);
  addEventListener('input', () => (last = undefined), true);
}
