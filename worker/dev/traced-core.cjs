// Stands in for `boardgame.io/core` in the workbench's host. It is CommonJS so that an author's
// `return INVALID_MOVE` is bundled as a read of this getter, whose stack then names that line.
const core = require('boardgame.io/core');
const { noteInvalidMove } = require('./faults');

module.exports = {
  ...core,
  get INVALID_MOVE() {
    noteInvalidMove();
    return core.INVALID_MOVE;
  },
};
