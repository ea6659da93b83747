; The keep:   00 01 02
;             10 11 12
;             20 21 22
;             30 31 32     The gate is south of 31.

SHOW_LOWER  = 1 << 5            ; header modes
TRANSLUCENT = 4 << 5
DARK        = 1

; The lamp room: dark but for its torches.
    room_header $000, DARK, 3, 0, 0, 0
    stream "1F", 5, 0, 7
    patch $0C5, 24, 24, 4, 4
    object $FF8, 30, 30
    object $039, 11, 14, 7
    object $039, 11, 46, 2
    object $039, 41, 46, 2
    object $075, 11, 22, 3
    object $075, 53, 22, 3
    object $03E, 12, 5, 3
    object $F99, 31, 20
    object $0BC, 6, 8, 1
    object $0BC, 54, 56, 1
    only_doors
    door SOUTH, 7
    end_list
    chest ITEM_BIG_KEY
    torch_group
    position 22, 22, LIT
    position 40, 22, LIT
    position 22, 40
    position 40, 40
    end_list
    sprites
    sprite $6F, 9, 10
    sprite $6F, 21, 9
    sprite $6F, 23, 18
    sprite $15, 8, 19
    end_sprites

; The treasury.
    room_header $001, 0, 1, 0, 0, 0
    stream "1F", 1, 0, 7
    patch $0C7, 24, 12, 4, 3
    object $070, 30, 24, 7
    object $070, 30, 54, 0
    object $022, 23, 11, 14
    object $069, 23, 11, 10
    object $069, 40, 11, 10
    object $022, 23, 24, 3
    object $022, 34, 24, 3
    object $FB1, 30, 15
    object $F99, 26, 19
    object $F99, 36, 19
    object $120, 25, 13
    object $120, 37, 13
    object $03A, 10, 5, 5
    object $075, 25, 29, 4
    object $075, 37, 29, 4
    pool $0C9, 11, 30, 2, 4
    pool $0C9, 45, 30, 2, 4
    object $038, 9, 14, 2
    object $038, 45, 14, 2
    object $095, 6, 52, 2
    object $095, 56, 52, 2
    only_doors
    door SOUTH, 7
    end_list
    chest $1E, 1
    chest $36
    chest $17
    sprites
    sprite $D9, 6, 11
    sprite $D9, 8, 12
    sprite $D9, 23, 12
    sprite $D9, 25, 11
    sprite $E3, 7, 18
    sprite $E3, 24, 19
    end_sprites

; The ice house. Its warp tile leads back to the gate.
    room_header $002, 0, 4, 0, 0, 0, $31
    stream "1F", 0, 0, 6
    patch $0D1, 12, 10, 4, 3
    patch $0D1, 36, 10, 4, 3
    object $05E, 13, 23, 3
    object $05E, 37, 23, 3
    object $FCA, 31, 15
    object $120, 29, 9
    object $120, 33, 9
    object $005, 9, 4, 7
    patch $0D1, 10, 44, 3, 3
    object $F99, 15, 41
    object $092, 24, 52, 3
    object $0B9, 44, 55, 4
    patch $0DE, 38, 40, 2, 2
    patch $0DE, 54, 40, 2, 2
    object $FF8, 46, 47
    only_doors
    door NORTH, 8
    door WEST, 8, DOOR_BOMBABLE
    door SOUTH, 8
    end_list
    chest $28
    block 42, 52, ORDINARY
    block 52, 52, ORDINARY
    sprites
    sprite $8A, 8, 7
    sprite $8A, 22, 8
    sprite $1E, 7, 24
    end_sprites

; The broken hall: its pits drop into the crypt, and a star tile opens more.
    room_header $010, 0, 0, 0, 0, TAG_HOLES, $14
    stream "1F", 2, 0, 7
    object $0A4, 12, 14, 4
    object $0A4, 44, 14, 4
    object $0A4, 12, 42, 4
    object $0A4, 44, 42, 4
    object $FE6, 30, 18
    patch $0C5, 28, 28, 2, 2
    object $11F, 31, 31
    object $11E, 31, 47
    object $05E, 10, 31, 3
    object $05E, 40, 31, 3
    object $065, 2, 14, 6
    object $066, 58, 14, 6
    object $03E, 13, 5, 1
    object $03E, 37, 5, 1
    object $F99, 52, 9
    object $0BC, 6, 8, 2
    object $FD1, 23, 12
    object $FD1, 54, 38
    object $FD1, 8, 52
    object $03D, 25, 52, 2
    only_doors
    door NORTH, 1
    door SOUTH, 6
    end_list
    chest ITEM_SMALL_KEY
    pot_items
    pot_item $0B, 8, 8
    end_list
    sprites
    sprite $6F, 12, 9
    sprite $6F, 20, 21
    sprite $8A, 4, 13
    sprite $6D, 25, 18
    overlord $14, 15, 15
    end_sprites

; The throne room.
    room_header $011, 0, 1, 0, 0, 0
    stream "1F", 1, 0, 7
    patch $0C5, 16, 8, 4, 3
    patch $0C5, 32, 8, 4, 3
    object $021, 16, 20, 15
    object $070, 30, 22, 8
    object $071, 29, 22, 14
    object $071, 29, 40, 14
    object $071, 34, 22, 14
    object $071, 34, 40, 14
    object $069, 15, 8, 10
    object $069, 48, 8, 10
    object $FF8, 30, 13
    object $038, 9, 9, 0
    object $038, 53, 9, 0
    object $120, 18, 10
    object $120, 44, 10
    object $120, 26, 16
    object $120, 36, 16
    object $036, 17, 4, 1
    object $036, 37, 4, 1
    object $03D, 11, 51, 1
    object $03D, 45, 51, 1
    object $076, 3, 14, 4
    object $077, 58, 14, 4
    object $075, 23, 25, 4
    object $075, 39, 25, 4
    pool $0C8, 10, 30, 2, 4
    pool $0C8, 46, 30, 2, 4
    object $095, 6, 8, 1
    object $095, 56, 8, 1
    only_doors
    door NORTH, 1, DOOR_SHUTTER
    door SOUTH, 7, DOOR_BIG_KEY
    end_list
    sprites
    sprite $41, 13, 13
    sprite $41, 18, 13
    sprite $42, 13, 22
    sprite $42, 18, 22
    end_sprites

; The library and the mess, with the stairs to the cellars.
    room_header $012, 0, 0, 0, 0, 0, $00, $15
    stream "0A", 2, 0, 1
    object $04D, 6, 6, 4
    object $04D, 6, 18, 1
    object $04D, 18, 18, 1
    object $04D, 6, 28, 1
    object $04D, 18, 28, 1
    object $033, 8, 40, 3
    object $033, 8, 44, 3
    object $033, 8, 48, 3
    object $034, 8, 39, 12
    object $034, 8, 52, 12
    patch $0DD, 12, 43, 3, 2
    object $126, 6, 54
    object $126, 24, 54
    object $F99, 22, 12
    object $12E, 52, 12
    object $120, 50, 12
    object $120, 56, 12
    object $F93, 41, 6
    patch $0DD, 42, 24, 1, 4
    patch $0DD, 50, 24, 1, 4
    object $127, 40, 26
    object $127, 40, 30
    object $127, 54, 26
    object $127, 54, 30
    object $122, 38, 42
    object $122, 38, 48
    object $122, 54, 42
    object $121, 56, 52
    object $121, 56, 55
    object $121, 54, 55
    object $0BC, 38, 56, 2
    object $066, 58, 20, 4
    only_doors
    door SOUTH, 8, DOOR_KEY
    door WEST, 7
    door NORTH, 2
    end_list
    chest $12
    room_message $00B5
    pot_items
    pot_item $01, 38, 56
    pot_item $0A, 42, 56
    end_list
    sprites
    sprite $42, 23, 20
    drops_key
    sprite $41, 25, 22
    sprite $6D, 6, 12
    end_sprites

; The storerooms.
    room_header $020, 0, 0, 0, 0, 0
    stream "0A", 4, 0, 0
    patch $0E0, 10, 12, 3, 3
    object $FF8, 14, 16
    object $120, 7, 9
    object $120, 23, 9
    object $121, 38, 8
    object $121, 40, 8
    object $121, 38, 11
    object $04D, 46, 6, 2
    patch $0DD, 45, 17, 3, 1
    object $0BC, 52, 24, 2
    object $095, 6, 40, 2
    object $095, 24, 52, 2
    object $05E, 11, 46, 2
    object $F9A, 22, 41
    object $05E, 42, 53, 2
    object $F96, 54, 53
    object $FD0, 20, 54
    object $0BC, 54, 40, 1
    object $03E, 41, 37, 1
    only_doors
    door NORTH, 0
    door WEST, 6, DOOR_SHUTTER
    door WEST, 8
    door NORTH, 6
    door EAST, 8
    door SOUTH, 6
    end_list
    block 13, 50, ORDINARY
    block 17, 50
    pot_items
    pot_item DROP_KEY, 54, 24
    pot_item $0B, 6, 42
    pot_item $01, 56, 40
no_pot_items:                   ; rooms without items borrow this list's end
    end_list
    sprites
    sprite $6D, 21, 11
    sprite $6D, 26, 7
    sprite $6D, 6, 26
    sprite $42, 24, 23
    end_sprites

; The cistern: a bridge over a sunken floor.
    room_header $021, SHOW_LOWER, 2, 0, 1, 0
    stream "1F", 0, 7, 7
    patch $0C2, 16, 18, 4, 4
    patch $0C2, 32, 18, 4, 4
    patch $0C2, 16, 34, 4, 2
    patch $0C2, 32, 34, 4, 2
    low_walls 12, 14, 40, 32
    object $130, 18, 14
    object $130, 42, 14
    object $039, 8, 51, 3
    object $039, 36, 51, 3
    object $04B, 16, 59, 2
    object $078, 3, 16, 1
    object $07B, 59, 16, 1
    object $087, 8, 18, 3
    object $087, 54, 18, 3
    object $03A, 22, 5, 0
    object $03A, 38, 5, 0
    object $03E, 9, 5, 0
    object $03E, 53, 5, 0
    end_list
    pool $0C8, 20, 26, 3, 3
    patch $0C8, 32, 26, 3, 3
    object $03F, 31, 25, 11
    object $040, 31, 38, 11
    object $07A, 44, 26, 11
    object $F99, 25, 19
    object $0BC, 36, 18, 1
    end_list
    patch $0C4, 30, 14, 1, 4
    patch $0C4, 30, 30, 1, 4
    object $08A, 29, 14, 9
    object $08A, 34, 14, 9
    doors
    door NORTH, 1, DOOR_BIG_KEY
    door SOUTH, 7
    door WEST, 2
    door EAST, 8
    end_list
    chest $1F
    pot_items
    pot_item $0C, 38, 18, ON_LOWER
    end_list
    sprites BY_LAYER
    sprite $24, 11, 15, 1
    sprite $23, 19, 16, 1
    sprite $8F, 22, 11, 1
    sprite $6F, 5, 9
    end_sprites

; The water garden.
    room_header $022, 0, 2, 0, 1, 0
    stream "0A", 4, 0, 4
    pool $0C9, 10, 12, 4, 2
    pool $0C8, 32, 12, 2, 2
    object $038, 11, 22, 3
    object $120, 44, 9
    object $120, 50, 9
    object $005, 9, 4, 5
    object $095, 56, 20, 2
    patch $0C5, 20, 44, 2, 3
    pool $0C8, 32, 45, 2, 2
    object $03D, 45, 51, 1
    object $039, 11, 41, 0
    object $039, 11, 53, 0
    object $03A, 14, 37, 3
    object $0BC, 52, 40, 2
    only_doors
    door NORTH, 2, DOOR_KEY
    door NORTH, 8
    door WEST, 2
    door SOUTH, 6
    end_list
    sprites
    sprite $8F, 8, 8
    sprite $8F, 25, 10
    sprite $24, 17, 7
    sprite $8F, 12, 25
    end_sprites

; The two galleries share their header and their objects.
    room_header $030, 0, 0, 0, 0, 0
    share "header", $032
    stream "03", 5, 0, 7
    share "stream", $032
    patch $0C5, 24, 26, 4, 4
    object $FF8, 30, 32
    object $038, 25, 12, 6
    object $038, 9, 50, 11
    object $075, 19, 20, 4
    object $075, 43, 20, 4
    object $03A, 26, 5, 3
    object $076, 3, 14, 4
    object $077, 58, 14, 4
    object $120, 24, 26
    object $120, 38, 26
    object $120, 24, 40
    object $120, 38, 40
    only_doors
    share "doors", $032
    door NORTH, 0
    end_list
    sprites
    sprite $41, 15, 14
    sprite $D8, 27, 16
    end_sprites

; The gate hall.
    room_header $031, 0, 0, 0, 0, 0
    stream "1F", 0, 0, 7
    patch $0C5, 24, 26, 4, 3
    object $070, 30, 8, 3
    object $070, 30, 22, 0
    object $070, 30, 38, 4
    object $071, 29, 8, 14
    object $071, 34, 8, 14
    object $071, 29, 38, 6
    object $071, 29, 48, 6
    object $071, 34, 38, 6
    object $071, 34, 48, 6
    object $087, 25, 14, 1
    object $087, 37, 14, 1
    object $F93, 26, 6
    object $FF8, 30, 30
    object $075, 25, 40, 2
    object $075, 37, 40, 2
    object $038, 21, 9, 1
    object $038, 37, 9, 1
    object $03A, 14, 5, 1
    object $03A, 38, 5, 1
    object $03E, 9, 5, 0
    object $03E, 53, 5, 0
    object $065, 2, 14, 6
    object $066, 58, 14, 6
    object $006, 9, 58, 3
    object $006, 35, 58, 3
    pool $0C8, 10, 22, 2, 4
    pool $0C8, 46, 22, 2, 4
    object $0BC, 6, 8, 2
    object $0BC, 52, 8, 2
    object $121, 6, 55
    object $121, 8, 55
    object $123, 12, 48
    object $127, 15, 49
    object $022, 46, 46, 8
    object $069, 46, 46, 4
    object $F99, 52, 49
    object $FAF, 56, 56
    only_doors
    door NORTH, 1
    door SOUTH, 7
    door SOUTH, 7, DOOR_EXIT
    end_list
    chest $34
    room_message $00B6
    block 20, 44, ORDINARY
    block 42, 44, ORDINARY
    torch_group
    position 24, 26, LIT
    position 38, 26, LIT
    position 24, 36, LIT
    position 38, 36, LIT
    end_list
    pot_items
    pot_item $0B, 6, 8
    pot_item $01, 56, 56
    end_list
    sprites
    sprite $41, 10, 8
    sprite $41, 21, 8
    sprite $6D, 6, 26
    sprite $6F, 24, 8
    end_sprites

; A group for no room, in the middle of the table.
.segment "TORCHES"
    .word END_OF_LIST, END_OF_LIST
