; Colours are written as $RRGGBB.

.macro colour rgb
    .word (rgb) >> 19 & 31 | ((rgb) >> 11 & 31) << 5 | ((rgb) >> 3 & 31) << 10
.endmacro

.macro colours c1, c2, c3, c4, c5, c6, c7, c8
    .ifnblank c1
        colour c1
        colours c2, c3, c4, c5, c6, c7, c8
    .endif
.endmacro

; `percent` of the way from one colour to another.
.macro blend from, to, percent
    blended .set 0
    .repeat 3, channel
        part .set ((from >> (8 * channel) & 255) * (100 - percent) + (to >> (8 * channel) & 255) * percent) / 100
        blended .set blended | part << (8 * channel)
    .endrepeat
    colour blended
.endmacro

; Seven shades, close together around the middle one so that floors stay quiet.
.macro shades dark, middle, light
    colour dark
    blend dark, middle, 50
    blend dark, middle, 78
    colour middle
    blend middle, light, 16
    blend middle, light, 50
    colour light
.endmacro

.macro masonry dark, middle, light
    colour dark
    blend dark, middle, 38
    blend dark, middle, 70
    colour middle
    blend middle, light, 25
    blend middle, light, 60
    colour light
.endmacro

; Each of the six rows is two ramps of seven colours with one unused between them.
.macro theme dark, stone, light, floor, accent, cloth, water, foam
    masonry dark, stone, light                                          ; walls
    colours 0, dark, floor, $502818, $804828, $B07038, $D8A058, $F8D878 ; wood and clay

    shades dark, floor, light                                           ; floors
    colours 0, dark, floor, $782028, $B83838, $B07820, $F0C040, $F8F0C0 ; chests

    colour dark                                                         ; doors
    blend dark, stone, 55
    blend stone, light, 10
    blend stone, light, 70
    colours $583018, $905828, $F0C040
    colours 0, dark, floor, stone, light, $D83818, $F89020, $F8F088     ; fire

    masonry dark, accent, light                                         ; sunken walls
    colours 0, dark                                                     ; water
    blend dark, water, 75
    colour water
    blend water, foam, 20
    blend water, foam, 40
    blend water, foam, 65
    colour foam

    shades dark, accent, light                                          ; mosaic and sunken floors
    colours 0, dark                                                     ; cloth
    blend dark, cloth, 68
    colour cloth
    blend cloth, $F8C8A0, 20
    colours $A87020, $E8B848, stone

    shades $284878, $90C0E0, $F8F8F8                                    ; ice
    colours 0, dark, floor                                              ; carved stone
    blend dark, stone, 55
    colour stone
    blend stone, light, 30
    blend stone, light, 65
    colour light
.endmacro

THEMES = 6

.segment "DUNGEON_PALETTES"
dungeon_palettes:
    .repeat 20, n
        .if n .mod THEMES = 0       ; sandstone
            theme $181020, $987860, $F8E0B0, $586078, $487078, $A02838, $2058A8, $C0F0F8
        .elseif n .mod THEMES = 1   ; marble
            theme $181028, $8880A8, $F8F0F8, $605080, $A07848, $982040, $2868B8, $D0F0F8
        .elseif n .mod THEMES = 2   ; moss
            theme $081818, $608870, $D8F0C0, $687060, $406068, $305898, $186890, $B8F8E8
        .elseif n .mod THEMES = 3   ; crypt
            theme $100818, $706880, $D8D0D8, $484058, $585040, $583088, $307850, $C8F8A0
        .elseif n .mod THEMES = 4   ; frost
            theme $101830, $6890B8, $E8F8F8, $506890, $7080B0, $3050A8, $3078D0, $F0F8F8
        .else                       ; forge
            theme $180808, $885040, $F0B888, $504040, $705038, $A04018, $D04010, $F8E860
        .endif
    .endrepeat

.segment "PALETTE_OFFSETS"
palette_offsets:
    .repeat 20, n
        .word 180 * n
    .endrepeat

.segment "PALETTE_SETS"
palette_sets:
    .repeat 41, n
        .byte 2 * (n .mod 20), 0, 0, 1 + (n = 2)
    .endrepeat

; A sprite ramp: outline, three shades of the body, steel or skin, gold, white.
.macro creature dark, middle, light, trim
    colours $181018, dark, middle, light, trim, $F0C040, $F8F8F8
.endmacro

.segment "SPRITE_PALETTES"
sprite_palettes:
    .repeat 12
        creature $484858, $787888, $A8A8B8, $C8C8D0
    .endrepeat

.segment "ENEMY_PALETTES"
enemy_palettes:
    .repeat 8
        creature $403058, $705890, $A888C0, $E8A0A8
        creature $206830, $48A840, $90E060, $A0A8B8
        creature $884818, $D08828, $F8C850, $A0A8B8
    .endrepeat

.code
common_palettes:                ; rows 9 to 12, then the player's
    creature $701828, $B82838, $F05058, $A09890
    colours $181018, $203878, $3060C0, $68A0F0, $98A0B8, $B8E0F8, $F8F8F8
    creature $185028, $288840, $58C860, $98A0B8
    creature $484858, $787888, $E03030, $B0A898
    creature $883810, $D06818, $F8A038, $F8C8A0
