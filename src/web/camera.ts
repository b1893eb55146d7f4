import type { Box, Viewport } from '../index.js';
import { sampleAt, type Tiling } from '../view/lattice.js';
import { type CellShape, isSquare, rowsOf, tilingFrom } from './lattice-view.js';

/** Where the middle of the view is, in 256ths of a cell, and log2 of the pixels that a cell should take. */
export interface Camera {
  readonly x: bigint;
  readonly y: bigint;
  readonly zoom: number;
  /** On the way from one zoom to another, cells need not be sharp. */
  readonly isGliding?: boolean;
}

/** A camera, and the size in pixels of what it shows. */
export interface View extends Camera, CellShape {
  readonly width: number;
  readonly height: number;
  /** How many pixels toolbars cover at the left and right, and at the top and bottom. */
  readonly coveredX?: number;
  readonly coveredY?: number;
  /** Screen pixels to each of the view's. */
  readonly density?: number;
}

export interface PixelPoint {
  readonly x: number;
  readonly y: number;
}

export interface CellPosition {
  readonly x: bigint;
  readonly y: bigint;
}

/** A sample is 2^level cells wide and is drawn `size` pixels wide. Both are whole, so that cells stay sharp. */
export interface Scale {
  readonly level: number;
  readonly size: number;
}

const FRACTION_BITS = 8n;
/** The binary places of a gliding camera's size. */
const SIZE_BITS = 16n;
const SIZE_UNIT = 2 ** Number(SIZE_BITS);
const CLOSEST_ZOOM = 6;
const CLOSEST_FIT = 4;
const FARTHEST_ZOOM = -100_000;
/** Pixel positions are clamped to this, which is off any screen. */
const FAR_AWAY = 1e6;
/** The share of the view that a fitted pattern takes at most. */
const FIT_SHARE = 0.9;
/** How far from the middle a followed pattern may drift, as a share of the view. This keeps an oscillator still. */
const FOLLOW_SLACK = 0.045;

/** Lines are drawn between cells of this many pixels. */
export const SMALLEST_RULED_CELL = 6;

export const HOME: Camera = { x: 0n, y: 0n, zoom: CLOSEST_FIT };

export const cameraOf = ({ x, y, zoom }: Camera): Camera => ({ x, y, zoom });

export function scaleOf({ zoom, isGliding }: Camera): Scale {
  const level = Math.max(0, Math.round(-zoom));
  return { level, size: isGliding ? 2 ** (zoom + level) : Math.max(1, Math.round(2 ** zoom)) };
}

/** The zoom that is drawn. */
export function shownZoom(camera: Camera): number {
  const { level, size } = scaleOf(camera);
  return Math.log2(size) - level;
}

/** In a camera's units. */
export const distanceOf = (cells: number): bigint => BigInt(Math.round(cells * 2 ** Number(FRACTION_BITS)));

function toPixels(distance: bigint, { level, size }: Scale): number {
  const pixels = Number(
    (distance * BigInt(Math.round(size * SIZE_UNIT))) >> (BigInt(level) + FRACTION_BITS + SIZE_BITS),
  );
  return Math.max(-FAR_AWAY, Math.min(FAR_AWAY, pixels));
}

function toDistance(pixels: number, { level, size }: Scale): bigint {
  return BigInt(Math.round((pixels * 2 ** Number(FRACTION_BITS)) / size)) << BigInt(level);
}

/** The pixel at a cell's top-left corner, or at that of the rectangle or rhombus that stands for a triangle or hexagon. */
export function pointOf(view: View, cell: CellPosition): PixelPoint {
  const scale = scaleOf(view);
  const { shear, height } = rowsOf(view);
  const [dx, dy] = [(cell.x << FRACTION_BITS) - view.x, (cell.y << FRACTION_BITS) - view.y];
  return {
    x: (view.width >> 1) + toPixels(shear ? dx - (dy >> 1n) : dx, scale),
    y: (view.height >> 1) + toPixels(dy, scale) * height,
  };
}

/** The shapes of the samples from `first` on. Rounding is done at the middle of the view, so that all tilings agree. */
export function tilingAt(view: View, first: CellPosition): Tiling {
  const scale = scaleOf(view);
  const middle = middleCell(view);
  const { x, y } = pointOf(view, middle);
  const { shear, height } = rowsOf(view);
  const pixels = (cells: bigint): number => toPixels(cells << FRACTION_BITS, scale);
  const [across, down] = [pixels(first.x - middle.x), pixels(first.y - middle.y)];
  return tilingFrom(view, scale, first, { x: x + across - shear * down, y: y + down * height });
}

function latticeCellAt(view: View, { x, y }: PixelPoint): CellPosition {
  const middle = middleCell(view);
  const [column, row] = sampleAt(tilingAt(view, middle), x, y);
  const level = BigInt(scaleOf(view).level);
  return { x: middle.x + (BigInt(column) << level), y: middle.y + (BigInt(row) << level) };
}

export function cellAt(view: View, point: PixelPoint): CellPosition {
  if (!isSquare(view)) return latticeCellAt(view, point);
  // A pixel belongs to the cell that its far edge lies in, since `pointOf` rounds down.
  const edge = (pixel: number, side: number): number => Math.floor(pixel) + 1 - (side >> 1);
  const { level, size } = scaleOf(view);
  const along = (middle: bigint, pixels: number): bigint => {
    const fine = BigInt(Math.round(size * SIZE_UNIT));
    const scaled = middle * fine + (BigInt(pixels) << (BigInt(level) + FRACTION_BITS + SIZE_BITS)) - 1n;
    return floorDivide(scaled, fine << FRACTION_BITS);
  };
  return { x: along(view.x, edge(point.x, view.width)), y: along(view.y, edge(point.y, view.height)) };
}

const floorDivide = (a: bigint, b: bigint): bigint => (a >= 0n ? a : a - b + 1n) / b;

export const middleCell = ({ x, y }: Camera): CellPosition => ({ x: x >> FRACTION_BITS, y: y >> FRACTION_BITS });

/** Moves the camera; the picture moves the other way. */
export function panned(view: View, dx: number, dy: number): View {
  const scale = scaleOf(view);
  const { shear, height } = rowsOf(view);
  const down = dy / height;
  return { ...view, x: view.x + toDistance(dx + shear * down, scale), y: view.y + toDistance(down, scale) };
}

/** Zooms in by `steps` doublings, keeping still what lies under `anchor`. */
export function zoomed(
  view: View,
  steps: number,
  anchor: PixelPoint = { x: view.width >> 1, y: view.height >> 1 },
): View {
  const zoom = Math.max(FARTHEST_ZOOM, Math.min(CLOSEST_ZOOM, view.zoom + steps));
  const [dx, dy] = [anchor.x - (view.width >> 1), anchor.y - (view.height >> 1)];
  return panned({ ...panned(view, dx, dy), zoom }, -dx, -dy);
}

function log2(value: bigint): number {
  const excess = Math.max(0, value.toString(16).length * 4 - 64);
  return Math.log2(Number(value >> BigInt(excess))) + excess;
}

const middleOf = (start: bigint, length: bigint): bigint => (2n * start + length) << (FRACTION_BITS - 1n);

/** The pixels across and down that a pattern may take. */
function roomIn({ width, height, coveredX = 0, coveredY = 0 }: View): PixelPoint {
  const room = (side: number, covered: number): number =>
    Math.max(1, side / 4, Math.min(side * FIT_SHARE, side - 2 * covered));
  return { x: room(width, coveredX), y: room(height, coveredY) };
}

export function fitted(view: View, box: Box | null, closest: number = CLOSEST_FIT): View {
  if (!box) return { ...view, ...HOME };
  const room = roomIn(view);
  const { shear, height } = rowsOf(view);
  const across = Math.log2(room.x) - log2(box.width + (shear ? box.height / 2n : 0n));
  const exact = Math.min(closest, across, Math.log2(room.y / height) - log2(box.height));
  const zoom = exact > 0 ? Math.log2(Math.floor(2 ** exact)) : Math.floor(exact);
  return { ...view, x: middleOf(box.x, box.width), y: middleOf(box.y, box.height), zoom };
}

/** Close enough to tell cells apart. */
export function lookingAt(view: View, { x, y }: CellPosition): View {
  return { ...view, x: middleOf(x, 1n), y: middleOf(y, 1n), zoom: view.zoom < 1 ? CLOSEST_FIT - 1 : view.zoom };
}

/** Pans no more than it takes to show the box, or to fill the view with a larger one. */
export function revealing(view: View, box: Box): View {
  const room = roomIn(view);
  const along = (middle: bigint, start: bigint, length: bigint, pixels: number): bigint => {
    const spare = toDistance(pixels / 2, scaleOf(view)) - (length << (FRACTION_BITS - 1n));
    return clamped(middle, middleOf(start, length), spare < 0n ? -spare : spare);
  };
  return {
    ...view,
    x: along(view.x, box.x, box.width, room.x),
    y: along(view.y, box.y, box.height, room.y / rowsOf(view).height),
  };
}

const clamped = (value: bigint, target: bigint, slack: bigint): bigint =>
  value < target - slack ? target - slack : value > target + slack ? target + slack : value;

/** After a leap back in time the pattern may be a speck. */
const isSpeck = (view: View, box: Box): boolean =>
  view.zoom < 1 && fitted(view, box, CLOSEST_ZOOM).zoom > view.zoom + 3;

/** Whether the box has room at this zoom. */
export const showsAll = (view: View, box: Box): boolean =>
  shownZoom(view) <= shownZoom(fitted(view, box, CLOSEST_ZOOM));

/** Whether the box is out of view, or too small to see. */
export function isLost(view: View, box: Box | null): boolean {
  if (!box) return false;
  // These two corners are the outermost of a leaning box too.
  const lower = pointOf(view, { x: box.x, y: box.y + box.height });
  const upper = pointOf(view, { x: box.x + box.width, y: box.y });
  return upper.x <= 0 || lower.y <= 0 || lower.x >= view.width || upper.y >= view.height || isSpeck(view, box);
}

/** Moves and zooms out no more than it takes to keep the box in view. */
export function following(view: View, box: Box | null, keepZoom: boolean = false): View {
  if (!box) return view;
  const target = fitted(view, box, CLOSEST_ZOOM);
  if (!keepZoom && target.zoom < view.zoom) return target;
  if (!keepZoom && isSpeck(view, box)) return fitted(view, box);
  const approach = (from: bigint, to: bigint, side: number): bigint =>
    clamped(from, to, toDistance(side * FOLLOW_SLACK, scaleOf(view)));
  return { ...view, x: approach(view.x, target.x, view.width), y: approach(view.y, target.y, view.height) };
}

/** The samples that cover the view and `margin` pixels around it. They keep their places when the camera moves. */
export function viewportOf(view: View, margin: number): Viewport {
  const { level, size } = scaleOf(view);
  const { shear, height } = rowsOf(view);
  // Hexagons and triangles reach into the places of their neighbours.
  const reach = isSquare(view) ? margin : margin + 2 * size;
  const corner = cellAt(view, { x: -reach, y: -reach });
  const aligned = (position: bigint): bigint => (position >> BigInt(level)) << BigInt(level);
  const samples = (pixels: number): number => Math.ceil(pixels / size) + 2;
  const down = (view.height + 2 * reach) / height;
  return {
    x: aligned(corner.x),
    y: aligned(corner.y),
    width: samples(view.width + 2 * reach + shear * down),
    height: samples(down),
    zoom: level,
  };
}
