import type { Status } from '../protocol.js';
import type { Board } from './board.js';
import { ownGroundOf, shapeOfCells } from './looks.js';
import type { Player } from './player.js';

// A file may hold any amount of text, and laying it out would stall the page.
const LONGEST_NAME = 200;
const LONGEST_TEXT = 4000;

export function statusOf(board: Board, player: Player): Status {
  const { known, universe } = board;
  return {
    name: board.opening.name?.slice(0, LONGEST_NAME),
    author: known.author?.slice(0, LONGEST_NAME),
    comments: known.comments.join('\n').slice(0, LONGEST_TEXT),
    rule: known.rule,
    states: known.states,
    shape: shapeOfCells(known),
    ground: ownGroundOf(known),
    grid: known.grid,
    generation: universe.generation,
    population: universe.population,
    bounds: universe.bounds,
    selection: board.selection,
    opening: board.opening.number,
    revision: board.revision,
    chosenEngine: board.engine,
    engine: universe.adapter ? `${universe.engine} on ${universe.adapter}` : universe.engine,
    activity: player.activity,
    progress: player.progress,
    canUndo: board.history.canUndo,
    canRedo: board.history.canRedo,
    canGoBack: universe.generation > board.timeline.start.generation,
  };
}
