; The Lantern Keep, Diorama's demo cartridge: an original game that keeps its dungeon where the editor looks for one.
; Routines live in bank 0 and run with 16-bit registers and data bank 0 unless they say otherwise.
.p816
.smart

.include "code/memory.inc"
.include "art.inc"

.include "code/pins.s"
.include "code/pinned_entrances.s"
.include "code/room.s"
.include "code/shapes.s"
.include "code/objects.s"
.include "code/doors.s"
.include "code/collision.s"
.include "code/graphics.s"
.include "code/colour.s"
.include "code/sprites.s"
.include "code/console.s"
.include "code/game.s"
.include "code/player.s"
.include "code/actions.s"

.include "data/records.inc"
.include "data/layouts.s"
.include "data/ground_floor.s"
.include "data/cellars.s"
.include "data/tables.s"
.include "data/entrances.s"
.include "data/palettes.s"
.include "data/sheets.s"
