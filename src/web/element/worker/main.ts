// The worker that a page's elements share. Each sends it a port.
import { installPlatform } from '../../../base/platform.js';
import { serveElement } from './commands.js';

/** For each pattern that is in view. The page is somebody else's. */
const MEMORY = 256 * 2 ** 20;

installPlatform({ defaultMemory: () => MEMORY });
self.onmessage = ({ ports }: MessageEvent): void => serveElement(ports[0]);
// Only errors reach the page.
self.onunhandledrejection = ({ reason }): void => reportError(reason);
