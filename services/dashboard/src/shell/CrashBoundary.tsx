import { Component, type ReactNode } from 'react';
import { Failed } from '../ui/states.js';

const CRASH = new Error('The connection may have dropped, or Vouch was updated while this tab was open.');

/** Mostly catches a page whose code failed to download. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError() {
    return { crashed: true };
  }

  override render() {
    return this.state.crashed ? (
      <Failed error={CRASH} retry={() => location.reload()} />
    ) : (
      this.props.children
    );
  }
}
