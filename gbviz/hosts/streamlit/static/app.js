// The two components that Python mounts.

import { showPageButtons } from "./page_buttons.js";
import { showBoard } from "./transport.js";

export const board = showBoard;
export const pageButtons = showPageButtons;
