; The cellars, one floor down:   04 05
;                                14 15

; The forge. Its pits hurt.
    room_header $004, 0, 5, 1, 1, 0
    stream "03", 4, 0, 7
    pool $0C8, 12, 14, 3, 4
    pool $0C8, 40, 14, 3, 4
    object $0A4, 12, 40, 6
    object $0A4, 42, 40, 6
    patch $0E0, 28, 12, 2, 4
    patch $0E0, 28, 28, 2, 4
    patch $0DF, 28, 34, 2, 1
    object $F99, 31, 14
    object $038, 27, 8, 2
    object $03E, 13, 5, 3
    object $065, 2, 14, 6
    object $121, 6, 55
    object $121, 8, 55
    only_doors
    door SOUTH, 7
    door EAST, 7
    end_list
    chest $09
    sprites
    sprite $15, 9, 10
    sprite $15, 22, 11
    sprite $23, 15, 12
    sprite $A7, 13, 24
    end_sprites

; The flooded vault: water lies over the floor, and shows it through.
    room_header $005, TRANSLUCENT, 2, 1, 1, 0
    stream "03", 1, 15, 7
    object $039, 16, 14, 5
    object $039, 16, 44, 5
    object $FF8, 30, 30
    object $F99, 52, 10
    object $F98, 52, 14
    object $038, 48, 9, 0
    object $038, 56, 9, 0
    object $005, 9, 4, 7
    object $066, 58, 20, 5
    end_list
    patch $0C9, 16, 24, 4, 4
    patch $0C9, 32, 24, 4, 4
    end_list
    object $05F, 15, 23, 11
    object $05F, 15, 40, 11
    doors
    door SOUTH, 7, DOOR_KEY
    door WEST, 1
    end_list
    chest $4B
    sprites
    sprite $24, 11, 14
    sprite $24, 20, 17
    sprite $8F, 6, 24
    end_sprites

; The crypt, under the broken hall.
    room_header $014, 0, 3, 1, 2, 0
    stream "03", 4, 0, 7
    patch $0E1, 24, 12, 4, 4
    patch $0E1, 24, 28, 4, 4
    object $038, 9, 9, 3
    object $038, 41, 9, 3
    object $075, 22, 16, 5
    object $075, 40, 16, 5
    object $05E, 8, 28, 2
    object $05E, 46, 28, 2
    object $089, 27, 49, 1
    object $089, 35, 49, 1
    object $F99, 31, 53
    object $03E, 13, 5, 0
    object $03E, 49, 5, 0
    object $095, 6, 52, 2
    object $FD1, 12, 22
    object $FD1, 50, 20
    object $FD1, 48, 44
    object $0B2, 8, 36, 2
    object $0B2, 44, 36, 2
    object $073, 2, 12, 2
    object $074, 58, 12, 2
    only_doors
    door NORTH, 1
    door EAST, 7
    end_list
    chest ITEM_SMALL_KEY
    torch_group
    position 27, 20, LIT
    position 35, 20, LIT
    position 27, 36
    position 35, 36
    end_list
    sprites
    sprite $A7, 14, 13
    sprite $A7, 17, 20
    sprite $A7, 6, 18
    sprite $6F, 24, 19
    end_sprites

; The wine cellar, at the foot of the stairs.
    room_header $015, SHOW_LOWER, 3, 1, 2, 0, $00, $12
    stream "1F", 2, 6, 7
    patch $0C2, 18, 34, 4, 4
    patch $0C2, 34, 34, 3, 4
    low_walls 14, 30, 36, 24
    object $130, 30, 30
    object $12D, 52, 12
    object $120, 50, 12
    object $120, 56, 12
    object $121, 8, 8
    object $121, 10, 8
    object $121, 12, 8
    object $121, 8, 11
    object $04D, 16, 6, 2
    object $039, 14, 20, 5
    end_list
    pool $0C9, 24, 40, 4, 2
    object $095, 18, 34, 2
    object $095, 44, 44, 2
    end_list
    doors
    door NORTH, 1, DOOR_KEY
    door WEST, 1
    end_list
    pot_items
    pot_item DROP_KEY, 44, 46, ON_LOWER
    end_list
    sprites BY_LAYER
    sprite $8F, 11, 18, 1
    sprite $8F, 20, 18, 1
    sprite $6D, 9, 8
    sprite $A7, 20, 7
    end_sprites

; The gatekeeper's lodge, outside the keep. Every spare entrance leads here.
    room_header $100, 0, 0, 0, 0, 0
    stream "03", 2, 0, 0
    object $033, 12, 46, 1
    object $04D, 6, 38, 1
    object $123, 21, 42
    object $127, 19, 43
    object $120, 24, 56
    object $122, 22, 47
    object $0BC, 6, 56, 1
    only_doors
    door SOUTH, 6
    door SOUTH, 6, DOOR_EXIT
    end_list
