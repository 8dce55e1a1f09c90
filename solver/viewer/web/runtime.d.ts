/** What the page can hear from, and do to, the Python behind it. */
export interface Runtime {
  /** The share of it that has been loaded. */
  onLoading?: (share: number) => void;
  /** Why the game is not being kept, or nothing once it is. */
  onUnkept?: (cause: string) => void;
  /** Takes a file that another app shared with the page. */
  onShared?: (file: Blob) => void;
  /** Ends the call in hand. */
  stop?: () => void;
}
