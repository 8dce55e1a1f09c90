"""Where this Python runs."""

import sys

# Then there are no threads, no processes and no compiler, and memory may be a phone's.
IN_BROWSER = sys.platform in {"emscripten"}
