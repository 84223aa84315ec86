import { createTheme } from '@mantine/core';

// A scroll lock injects a <style> tag, which the content security policy refuses. The shell never scrolls anyway.
const overlay = {
  lockScroll: false,
  closeButtonProps: { 'aria-label': 'Close' },
  overlayProps: { backgroundOpacity: 0.45 },
};

/** Colours and type are in theme.css. */
export const theme = createTheme({
  primaryColor: 'indigo',
  respectReducedMotion: true,
  components: {
    Anchor: { defaultProps: { inherit: true, underline: 'always' } },
    Badge: { defaultProps: { variant: 'light', color: 'gray', radius: 'sm' } },
    Drawer: { defaultProps: overlay },
    Modal: { defaultProps: overlay },
    Paper: { defaultProps: { withBorder: true } },
    Table: { defaultProps: { verticalSpacing: 'sm', horizontalSpacing: 'md' } },
  },
});
