; What each object id draws. An id that is not listed draws nothing.
.code

.macro kind_of id, shape, drawing, amount, many, put
    .ident(.sprintf("kind_%03X", id)):
    .word shape, .ident(.concat("picture_", .string(drawing)))
    .word amount + 0, many + 0
    .ifblank put
        .word stamp
    .else
        .word put
    .endif
.endmacro

;           id    shape             picture           amount, many, put
    kind_of $000, across,           ceiling,          2, 32
    kind_of $001, across,           wall_north,       2, 26
    kind_of $002, across,           wall_south,       2, 26
    kind_of $003, across,           low_wall_north,   2, 0, stamp_both_layers
    kind_of $004, across,           low_wall_south,   2, 0, stamp_both_layers
    kind_of $005, across,           buttress_north,   6
    kind_of $006, across,           buttress_south,   6
    kind_of $007, across,           pit_wall_north,   2
    kind_of $008, across,           pit_wall_south,   2
    kind_of $021, across,           steps,            2
    kind_of $022, stretch_across,   rail_across,      4
    kind_of $023, stretch_across,   rim_north,        3
    kind_of $024, stretch_across,   rim_north,        3
    kind_of $025, stretch_across,   rim_north,        3
    kind_of $026, stretch_across,   rim_north,        3
    kind_of $027, stretch_across,   rim_north,        3
    kind_of $028, stretch_across,   rim_south,        3
    kind_of $029, stretch_across,   rim_south,        3
    kind_of $02A, stretch_across,   rim_south,        3
    kind_of $02B, stretch_across,   rim_south,        3
    kind_of $02C, stretch_across,   rim_south,        3
    kind_of $02D, stretch_across,   rim_south,        3
    kind_of $02E, stretch_across,   rim_south,        3
    kind_of $033, across,           carpet,           4
    kind_of $034, stretch_across,   trim_across,      4
    kind_of $036, across,           curtain_north,    6
    kind_of $037, across,           curtain_south,    6
    kind_of $038, across,           statue,           4
    kind_of $039, across,           pillar,           6
    kind_of $03A, across,           banner_north,     8
    kind_of $03B, across,           banner_south,     8
    kind_of $03D, across,           lamp,             6
    kind_of $03E, across,           sconce_north,     14
    kind_of $03F, stretch_across,   shore_north,      3
    kind_of $040, stretch_across,   shore_south,      3
    kind_of $041, stretch_across,   shore_north,      3
    kind_of $042, stretch_across,   shore_north,      3
    kind_of $043, stretch_across,   shore_north,      3
    kind_of $044, stretch_across,   shore_south,      3
    kind_of $045, stretch_across,   shore_south,      3
    kind_of $046, stretch_across,   shore_south,      3
    kind_of $049, across,           floor_accent,     2
    kind_of $04A, across,           floor_mosaic,     2
    kind_of $04B, across,           sconce_south,     14
    kind_of $04D, across,           shelf,            4
    kind_of $04E, across,           shelf,            4
    kind_of $04F, across,           shelf,            4
    kind_of $053, across,           stool,            2
    kind_of $055, across,           plaque,           12
    kind_of $056, across,           plaque,           12
    kind_of $05E, across,           block,            4
    kind_of $05F, stretch_across,   rail_across,      23
    kind_of $060, down,             ceiling,          2, 32
    kind_of $061, down,             wall_west,        2, 26
    kind_of $062, down,             wall_east,        2, 26
    kind_of $063, down,             low_wall_west,    2, 0, stamp_both_layers
    kind_of $064, down,             low_wall_east,    2, 0, stamp_both_layers
    kind_of $065, down,             buttress_west,    6
    kind_of $066, down,             buttress_east,    6
    kind_of $067, down,             pit_wall_west,    2
    kind_of $068, down,             pit_wall_east,    2
    kind_of $069, stretch_down,     rail_down,        4
    kind_of $06A, stretch_down,     rim_west,         1
    kind_of $06B, stretch_down,     rim_east,         1
    kind_of $070, down,             carpet,           4
    kind_of $071, stretch_down,     trim_down,        4
    kind_of $073, down,             curtain_west,     6
    kind_of $074, down,             curtain_east,     6
    kind_of $075, down,             pillar,           6
    kind_of $076, down,             banner_west,      8
    kind_of $077, down,             banner_east,      8
    kind_of $078, down,             sconce_west,      14
    kind_of $079, stretch_down,     shore_west,       1
    kind_of $07A, stretch_down,     shore_east,       1
    kind_of $07B, down,             sconce_east,      14
    kind_of $07D, down,             stool,            2
    kind_of $07F, down,             plaque,           12
    kind_of $080, down,             plaque,           12
    kind_of $087, down,             lamp,             6
    kind_of $089, down,             block,            4
    kind_of $08A, stretch_down,     rail_down,        23
    kind_of $090, down,             low_wall_west,    2, 26
    kind_of $091, down,             low_wall_east,    2, 26
    kind_of $092, down,             blue_peg,         2, 32
    kind_of $093, down,             orange_peg,       2, 32
    kind_of $094, down,             floor_low_flags,  4
    kind_of $095, down,             pot,              2, 0, put_pot
    kind_of $096, down,             peg,              2
    kind_of $0A4, stretch_square,   pit,              4
    kind_of $0B2, across,           floor_low_flags,  4
    kind_of $0B6, across,           low_wall_north,   2, 26
    kind_of $0B7, across,           low_wall_south,   2, 26
    kind_of $0B8, across,           blue_peg,         2, 32
    kind_of $0B9, across,           orange_peg,       2, 32
    kind_of $0BA, across,           floor_low_checks, 4
    kind_of $0BB, across,           block,            4
    kind_of $0BC, across,           pot,              2, 0, put_pot
    kind_of $0BD, across,           peg,              2
    kind_of $0C0, area,             ceiling,          4
    kind_of $0C2, area,             opening,          4
    kind_of $0C3, area,             opening,          3
    kind_of $0C4, upper_floor_area, opening,          4
    kind_of $0C5, area,             floor_mosaic,     4
    kind_of $0C6, area,             opening,          4
    kind_of $0C7, area,             floor_checks,     4
    kind_of $0C8, area,             water,            4
    kind_of $0C9, area,             shallows,         4
    kind_of $0CA, area,             floor_cobbles,    4
    kind_of $0D1, area,             floor_ice,        4
    kind_of $0D2, area,             floor_ice,        4
    kind_of $0D7, area,             opening,          3
    kind_of $0D9, area,             opening,          4
    kind_of $0DB, lower_floor_area, opening,          4
    kind_of $0DD, stretch_area,     table,            2
    kind_of $0DE, area,             spikes,           2
    kind_of $0DF, area,             floor_spikes,     4
    kind_of $0E0, area,             floor_bricks,     4
    kind_of $0E1, area,             floor_lattice,    4
    kind_of $0E2, area,             floor_accent,     4
    kind_of $0E7, area,             water,            4
    kind_of $0E8, area,             shallows,         4

    kind_of $100, single,           corner_nw
    kind_of $101, single,           corner_sw
    kind_of $102, single,           corner_ne
    kind_of $103, single,           corner_se
    kind_of $104, single,           jut_se
    kind_of $105, single,           jut_ne
    kind_of $106, single,           jut_sw
    kind_of $107, single,           jut_nw
    kind_of $108, single,           low_corner_nw,    0, 0, stamp_both_layers
    kind_of $109, single,           low_corner_sw,    0, 0, stamp_both_layers
    kind_of $10A, single,           low_corner_ne,    0, 0, stamp_both_layers
    kind_of $10B, single,           low_corner_se,    0, 0, stamp_both_layers
    kind_of $10C, single,           low_jut_se,       0, 0, stamp_both_layers
    kind_of $10D, single,           low_jut_ne,       0, 0, stamp_both_layers
    kind_of $10E, single,           low_jut_sw,       0, 0, stamp_both_layers
    kind_of $10F, single,           low_jut_nw,       0, 0, stamp_both_layers
    kind_of $11D, single,           statue
    kind_of $11E, single,           star_off
    kind_of $11F, single,           star
    kind_of $120, single,           torch_lit
    kind_of $121, single,           barrel
    kind_of $122, single,           bed
    kind_of $123, single,           table
    kind_of $126, single,           lamp
    kind_of $127, single,           stool
    kind_of $128, single,           bed
    kind_of $12D, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $12E, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $12F, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $130, single,           steps_north,      0, 0, stamp_both_layers
    kind_of $131, single,           steps_north,      0, 0, stamp_both_layers
    kind_of $132, single,           stairs_up
    kind_of $133, single,           stairs_up
    kind_of $134, single,           block
    kind_of $138, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $139, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $13A, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $13B, single,           stairs_down,      0, 0, put_room_stairs

    kind_of $F93, single,           plaque
    kind_of $F96, single,           peg
    kind_of $F98, single,           lock,             picture_pot_stand, 0, put_chest
    kind_of $F99, single,           chest,            picture_chest_open, 0, put_chest
    kind_of $F9A, single,           chest_open
    kind_of $F9B, single,           steps_south,      0, 0, stamp_both_layers
    kind_of $F9C, single,           steps_south,      0, 0, stamp_both_layers
    kind_of $F9D, single,           steps_south,      0, 0, stamp_both_layers
    kind_of $F9E, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $F9F, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $FA0, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $FA1, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $FA6, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $FA7, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $FA8, single,           stairs_up,        0, 0, put_room_stairs
    kind_of $FA9, single,           stairs_down,      0, 0, put_room_stairs
    kind_of $FAB, single,           pot,              0, 0, put_pot
    kind_of $FAF, single,           pot,              0, 0, put_pot
    kind_of $FB0, single,           pot,              0, 0, put_pot
    kind_of $FB1, single,           big_chest,        picture_big_chest_open, 0, put_chest
    kind_of $FB2, single,           big_chest_open
    kind_of $FB3, single,           stairs_up
    kind_of $FC8, single,           emblem
    kind_of $FC9, single,           floor_mosaic
    kind_of $FCA, single,           warp
    kind_of $FD0, single,           switch
    kind_of $FD1, single,           skull,            0, 0, put_pot
    kind_of $FD2, single,           blue_peg
    kind_of $FD3, single,           orange_peg
    kind_of $FDE, single,           block
    kind_of $FDF, single,           spikes
    kind_of $FE6, single,           small_pit
    kind_of $FF8, single,           emblem

.macro kinds_from first, total
    .repeat total, n
        .ifdef .ident(.sprintf("kind_%03X", first + n))
            .word .ident(.sprintf("kind_%03X", first + n))
        .else
            .word 0
        .endif
    .endrepeat
.endmacro

object_kinds:
    kinds_from $000, $140
    kinds_from $F80, $80

floor_patterns:
    .word picture_floor_flags, picture_floor_checks, picture_floor_bricks, picture_floor_mosaic
    .word picture_floor_cobbles, picture_floor_lattice, picture_floor_low_flags, picture_floor_low_cobbles
    .word picture_water, picture_shallows, picture_floor_ice, picture_carpet
    .word picture_floor_low_bricks, picture_floor_spikes, picture_chasm, picture_opening
