// Names for Kaboomen's numbers. A page that loads this file gets them as `c`; Node gets them from `require`.
(function (c) {
  "use strict";

  Object.assign(c, {
    // Tiles: one of the first three, or a FILTER plus a kind, a part, a box's lives or a player's id.
    MAP_FLOOR: 0, MAP_WALL: 1, ITEM_BOMB: 3, MAP_BOX: 65,
    FILTER_GOODIE: 16, FILTER_BOMB: 32, FILTER_BOMBS: 32, FILTER_BOX: 64, FILTER_PLAYER: 256, FILTER_GROUP: 496,

    GOODIE_MORE_EXPL: 1, GOODIE_LESS_EXPL: 2, GOODIE_MORE_BOMB: 3, GOODIE_LESS_BOMB: 4,
    GOODIE_MORE_SPEED: 5, GOODIE_LESS_SPEED: 6,
    GOODIE_INDESTRUCTIBLE: 7, GOODIE_STRONGBOMB: 8, GOODIE_REMOTEBOMB: 9, MAX_GOODIES: 9,

    MAP_BOMB_CENTER: 1, MAP_BOMB_HORI: 2, MAP_BOMB_VERT: 3,
    MAP_BOMB_ENDL: 4, MAP_BOMB_ENDR: 5, MAP_BOMB_ENDT: 6, MAP_BOMB_ENDB: 7,

    // A player's `direction` and `action`.
    MOVE_DOWN: 1, MOVE_UP: 2, MOVE_LEFT: 3, MOVE_RIGHT: 4,
    WAITS: 0, DIES: 5, MOVES: 6,

    // Cells of /map.
    EXTMAP_WALL_GROUND: 128, EXTMAP_FILTER_BOX: 3, EXTMAP_FILTER_GROUND: 252, EXTMAP_FILTER_TILETYPE: 60,

    // The usual size. Each state has the real one.
    SET_WIDTH: 29, SET_HEIGHT: 19,

    START_SPEED: 2, MAX_SPEED: 4, START_BOMBS: 2, START_RADIUS: 3, MIN_BOMBRADIUS: 2, MAX_LOOKS: 5,
    SCORE_BOX: 1, SCORE_GOODIE: 10, SCORE_KILL: 100, SCORE_KILLP: 50, CHANCE_OF_GOODIES: 80,

    // Seconds, except SOCKET_MIN_TIME, which is milliseconds.
    START_COUNTDOWN: 3, TIME_REGENERATE_DOWN: 90, TIME_REGENERATE_UP: 30, TIME_REGENERATE_EXTENDED: 15,
    TIME_DIE_FOR_INACTIVITY: 60, TIME_MAINTENANCE: 2, KEEP_SOUND: 2, SOUND_MAINTENANCE: 0.5,
    SOCKET_MIN_TIME: 40, TIME_FACTOR: 1,

    KEYCODES: { 32: "bomb", 37: "left", 38: "up", 39: "right", 40: "down" },
    GOOD_GOODIES: [17, 19, 21, 23, 24, 25],
    BAD_GOODIES: [18, 20, 22],
  });

  for (const sound of ["good", "bad", "bomb", "wall", "dies", "tick", "expl"]) {
    c["SOUND_KEY_" + sound.toUpperCase()] = sound;
  }

  const numbered = (first, words) => Object.fromEntries(words.split(" ").map((word, n) => [first + n, word]));
  c.GOODIES_EXPLAINED = numbered(
    17, "MoreExplosion LessExplosion MoreBombs LessBombs MoreSpeed LessSpeed Indestructible StrongBombs RemoteBombs");
  c.BOMB_EXPLAINED = numbered(33, "Center Horizontal Vertical EndLeft EndRight EndTop EndBottom");

  // Questions about a tile.
  const between = (least, most) => (tile) => tile >= least && tile <= most;
  const anyOf = (...questions) => (tile) => questions.some((question) => question(tile));
  const isFloor = between(0, 0), isBomb = between(3, 3);
  c.isGoodie = between(16, 31);
  c.isExplosion = between(32, 47);
  c.isBox = between(64, 79);
  c.isPlayer = between(257, Infinity);
  c.isGoodGoodie = (tile) => c.GOOD_GOODIES.includes(tile);
  c.isBadGoodie = (tile) => c.BAD_GOODIES.includes(tile);
  c.isUndestroyable = between(1, 1);
  c.isDestroyable = (tile) => !c.isUndestroyable(tile);
  c.isWalkable = anyOf(isFloor, c.isGoodie, c.isExplosion);
  c.isWalkable4Bot = anyOf(isFloor, c.isGoodGoodie);
  c.isBombable = anyOf(isFloor, isBomb, c.isGoodie, c.isPlayer);
  c.isRemoveable = anyOf(c.isBox, isBomb, c.isGoodie, c.isPlayer);

  // A tile's CSS classes. With the standard API you draw the players yourself, so their cells are floor.
  c.getClassOfTileSimple = (tile) =>
    c.isPlayer(tile) ? "mapPlayer player" + (tile - c.FILTER_PLAYER)
    : c.isBox(tile) ? "mapBox" + (tile - c.FILTER_BOX)
    : c.isExplosion(tile) ? "mapExplosion explosion" + c.BOMB_EXPLAINED[tile]
    : c.isGoodie(tile) ? "mapGoodie goodie" + c.GOODIES_EXPLAINED[tile]
    : { 0: "mapFloor", 1: "mapWall", 3: "mapBomb" }[tile] || "mapUnknown";
  c.getClassOfTileStandard = (tile) => c.getClassOfTileSimple(c.isPlayer(tile) ? c.MAP_FLOOR : tile);
})(typeof exports === "object" ? exports : (globalThis.c = {}));
