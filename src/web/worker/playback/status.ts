import type { Status } from '../../protocol.js';
import type { Workspace } from '../document/workspace.js';
import { ownGroundOf, shapeOfCells } from '../drawing/looks.js';
import type { Player } from './player.js';

// A file may hold any amount of text, and laying it out would stall the page.
const LONGEST_NAME = 200;
const LONGEST_TEXT = 4000;

export function statusOf(workspace: Workspace, player: Player): Status {
  const { universe, known } = workspace;
  return {
    name: workspace.opening.name?.slice(0, LONGEST_NAME),
    author: known.author?.slice(0, LONGEST_NAME),
    comments: known.comments.join('\n').slice(0, LONGEST_TEXT),
    rule: known.rule,
    states: known.states,
    shape: shapeOfCells(known),
    ground: ownGroundOf(known),
    grid: known.grid,
    generation: universe.generation,
    start: workspace.timeline.start.generation,
    population: universe.population,
    bounds: universe.bounds,
    selection: workspace.selection,
    opening: workspace.opening.number,
    revision: workspace.revision,
    chosenEngine: workspace.engine,
    engine: universe.adapter ? `${universe.engine} on ${universe.adapter}` : universe.engine,
    activity: player.activity,
    progress: player.progress,
    canUndo: workspace.history.canUndo,
    canRedo: workspace.history.canRedo,
  };
}
