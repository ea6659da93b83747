; Variables that the editor reads or sets, at their fixed addresses.
module          = $10           ; byte: 0 title, 1 file screen, 7 in a room
submodule       = $11           ; byte
frame_count     = $1A           ; byte
indoors         = $1B           ; byte
main_screen     = $1C           ; byte
sub_screen      = $1D           ; byte
player_y        = $20
player_x        = $22
math_sources    = $99           ; byte
math_layers     = $9A           ; byte
room            = $A0
collision_done  = $B4           ; cells done so far; a custom collision hook tests it
lower_scroll_x  = $E0
camera_x        = $E2
lower_scroll_y  = $E6
camera_y        = $E8
player_layer    = $EE
entrance        = $010E
load_step       = $0200
dungeon         = $040C
layer_mode      = $0414
sprite_room     = $048E
oam             = $0800
oam_high        = $0A00
oam_sizes       = $0A20         ; a byte an entry: bit 1 large, bit 0 the top bit of x
main_blockset   = $0AA1         ; byte
room_blockset   = $0AA2         ; byte
spriteset       = $0AA3         ; byte
upper_map       = $7E2000
lower_map       = $7E4000
animated_tiles  = $7EA680
dark_room       = $7EC005       ; byte
darkness        = $7EC017       ; byte
sprite_sheets   = $7EC2FC       ; four bytes
palette_copy    = $7EC300
palette         = $7EC500
block_table     = $7EF940
torch_table     = $7EFB40
tile_types      = $7EFE00
collision_map   = $7F2000

; The saved game.
save_ram        = $700000
save            = $7EF000       ; starts with a word for each room
SAVE_SIZE       = $500
has_boots       = save + $355
has_flippers    = save + $356
big_keys        = save + $366
health          = save + $36D
dungeon_keys    = save + $37C
spawn_point     = save + $3C8
save_mark       = save + $3E5

; The rest is this cartridge's own.
unpacked_sheet  = $7F4000
expanded_sheet  = $7F4800

ROOM_COUNT      = $128
ROW             = 128           ; bytes in a row of a tilemap
LOWER           = $2000         ; from a place on the upper tilemap to the same on the lower
MARK_LIMIT      = 96
SPRITE_LIMIT    = 16

; Collision types.
TILE_WALL        = $01
TILE_DEEP_WATER  = $08
TILE_OPENING     = $1C
TILE_NORTH_STEPS = $1E
TILE_PIT         = $20
TILE_ROOM_STAIRS = $30          ; plus the number of the stairs
TILE_STAR        = $3B
TILE_SOUTH_STEPS = $3E
TILE_PLAQUE      = $46
TILE_WARP        = $4B
TILE_CHEST       = $58          ; plus the number of the chest
TILE_POT         = $70          ; plus its slot
TILE_DOORWAY     = $80          ; plus 1 for west and east
TILE_EXIT        = $8E
TILE_TORCH       = $C0          ; plus its slot
TILE_SHUT_DOOR   = $F0          ; plus its slot

.zeropage
pointer:        .res 4
cursor:         .res 2          ; the place in the list at `pointer`
temp:           .res 2
count:          .res 2
layer:          .res 2          ; 0 or LOWER
place:          .res 2          ; an offset into upper_map
size:           .res 2
kind:           .res 2          ; the object's description
picture:        .res 2
span_x:         .res 2
span_y:         .res 2
columns:        .res 2
rows:           .res 2
row_place:      .res 2
row_start:      .res 2
row_end:        .res 2
row_bytes:      .res 2
picture_end:    .res 2
door_slot:      .res 2
door_type:      .res 2
door_side:      .res 2          ; 0, 2, 4, 6: north, south, west, east
door_value:     .res 2
probe_x:        .res 2
probe_y:        .res 2
oam_next:       .res 2
pad:            .res 2
pad_pressed:    .res 2
floor_number:   .res 2
transfer_row:   .res 2

.bss
header:         .res 14
palette_set:    .res 4
floors:         .res 2
layout:         .res 2
room_flags:     .res 2          ; this room's save word
door_list:      .res 32
chest_count:    .res 2
stair_count:    .res 2
slot_count:     .res 2          ; pots and torches
lit_torches:    .res 2
lifted_pots:    .res 2          ; a bit a slot
shutters_open:  .res 2
holes_open:     .res 2
mark_end:       .res 2
mark_place:     .res MARK_LIMIT * 2
mark_width:     .res MARK_LIMIT * 2
mark_height:    .res MARK_LIMIT * 2
mark_type:      .res MARK_LIMIT * 2
sprite_end:     .res 2
sprite_look:    .res SPRITE_LIMIT * 2
sprite_x:       .res SPRITE_LIMIT * 2
sprite_y:       .res SPRITE_LIMIT * 2
sprite_depth:   .res SPRITE_LIMIT * 2
arrival:        .res 24         ; the fields of an entrance that this game works out for itself instead
frame_ready:    .res 2
brightness:     .res 2
animation:      .res 2          ; offset of the frame on show
stale_row:      .res 2          ; the next of the rows that video memory is waiting for
stale_rows:     .res 2
loaded_sets:    .res 2
facing:         .res 2          ; as door_side
stride:         .res 2
underfoot:      .res 2
safe_x:         .res 2
safe_y:         .res 2
prize:          .res 2          ; the sprite held overhead
prize_time:     .res 2
message:        .res 2

header_mode         = header
header_palette      = header + 1
header_blockset     = header + 2
header_spriteset    = header + 3
header_tag          = header + 5
header_arrivals     = header + 7
header_destinations = header + 9
