; What happens when the player steps on something or walks into it.
.code

ITEM_SMALL_KEY = $24
ITEM_BIG_KEY   = $32
DROP_KEY       = $08
TAG_HOLES      = $21

meet_floor:
    jsr tile_underfoot
    cmp #TILE_NORTH_STEPS
    beq @north_steps
    cmp #TILE_SOUTH_STEPS
    beq @south_steps
    cmp underfoot
    beq @done
    sta underfoot
    cmp #TILE_OPENING
    beq @to_lower
    cmp #TILE_PIT
    beq fall
    cmp #TILE_WARP
    beq drop
    cmp #TILE_STAR
    beq toggle_holes
    cmp #TILE_EXIT
    beq @exit
    sec
    sbc #TILE_ROOM_STAIRS
    cmp #4
    inc
    bcc take_link
@done:
    rts
@exit:
    jmp leave_dungeon
@north_steps:
    ldx #0
    bra :+
@south_steps:
    ldx #2
:   lda facing
    cmp #4
    bcs @done
    cpx facing
    bne @to_lower
    stz player_layer
    rts
@to_lower:
    lda #1
    sta player_layer
    rts

fall:
    jsl find_damaging_pit
    bne drop
    lda safe_x
    sta player_x
    lda safe_y
    sta player_y
    sep #$20
    lda f:health
    cmp #2 * 8
    bcc :+
    sbc #8
    sta f:health
:   rep #$20
    rts

drop:
    lda #0
    ; falls through

; Follows the header's link A: 0 for pits and warps, 1 to 4 for stairs.
take_link:
    tax
    tay
    lda header_arrivals
:   dey
    bmi :+
    lsr
    lsr
    bra :-
:   jsr arrive_on
    lda header_destinations, x
    eor room
    and #$FF
    eor room
    jmp go_to_room

toggle_holes:
    lda header_tag
    and #$FF
    cmp #TAG_HOLES
    bne :+
    lda holes_open
    eor #1
    sta holes_open
    jmp refresh_room
:   rts

; Takes arrival layer A by link X. Stairs to the other level end three tiles away, as that level's walls do.
arrive_on:
    and #3
    lsr
    bcs @done
    cpx #0
    beq @done
    cmp player_layer
    beq @done
    pha
    lda #3 * 8
    bcs :+
    lda #$10000 - 3 * 8
:   clc
    adc player_y
    sta player_y
    pla
@done:
    sta player_layer
    rts

; The player has walked into type A.
touch:
    cmp #TILE_SHUT_DOOR
    bcs open_door
    tay
    lda pad
    and #PAD_A
    beq @done
    tya
    cmp #TILE_PLAQUE
    beq read_plaque
    sec
    sbc #TILE_CHEST
    cmp #6
    bcs :+
    jmp open_chest
:   sbc #TILE_POT - TILE_CHEST
    cmp #16
    bcs @done
    jmp lift_pot
@done:
    rts

; There is no text, so the message is only noted.
read_plaque:
    lda room
    asl
    tay
    jsl read_message
    sta message
    lda #sprite_fairy
    jmp hold_up

; Shutters and cracked walls give way at a touch. So does any door from behind.
open_door:
    and #15
    pha
    asl
    tax
    lda door_list + 1, x
    and #$FF
    jsr shut_pictures
    cmp #shutter_doors
    beq @shutter
    tay
    lda underfoot
    and #$FE
    cmp #TILE_DOORWAY
    beq @open
    cpy #key_doors
    beq @key
    cpy #big_key_doors
    bne @open
    lda f:big_keys
    bne @open
@locked:
    pla
    rts
@key:
    jsr key_index
    lda f:dungeon_keys, x
    bit #$FF
    beq @locked
    dec
    sta f:dungeon_keys, x
@open:
    pla
    jsr door_flag
    bra set_room_flag
@shutter:
    pla
    inc shutters_open
    jmp refresh_room

set_room_flag:
    pha
    lda room
    asl
    tax
    pla
    ora f:save, x
    sta f:save, x
    jmp refresh_room

; Sets X to the place of this dungeon's count in dungeon_keys.
key_index:
    lda dungeon
    lsr
    and #15
    tax
    rts

; Chest number A takes the record of that rank among those that name this room.
open_chest:
    sta size
    sta count
    ldx #0
@record:
    jsl compare_chest_length
    bcs @locked
    jsl read_chest_room
    and #$7FFF
    cmp room
    bne :+
    dec count
    bmi @found
:   inx
    inx
    inx
    bra @record
@found:
    jsl read_chest_size
    bpl :+
    lda f:big_keys
    beq @locked
:   jsl read_chest_item
    and #$FF
    ldx #ITEM_SMALL_KEY
    jsr receive
    lda size
    jsr chest_flag
    bra set_room_flag
@locked:
    rts

lift_pot:                       ; slot A
    pha
    jsr bit_number
    tsb lifted_pots
    pla
    ora #TILE_POT
    ldx #.loword(-2)
:   inx
    inx
    cmp mark_type, x
    bne :-
    lda mark_place, x
    sta place
    lda room
    asl
    tax
    jsl find_pot_items
    ldy #0
@record:
    lda [pointer], y
    cmp #END_OF_LIST
    beq @lifted
    iny
    iny
    and #$7FFF
    cmp place
    beq @found
    iny
    bra @record
@found:
    lda [pointer], y
    and #$FF
    ldx #DROP_KEY
    jsr receive
@lifted:
    jmp refresh_room

; Takes item A, where item X is a small key. Everything but a key is shown as a gem.
receive:
    stx temp
    cmp temp
    beq @key
    cmp #ITEM_BIG_KEY
    beq @big_key
    lda #sprite_gem
    bra hold_up
@big_key:
    sta f:big_keys
    lda #sprite_big_key
    bra hold_up
@key:
    jsr key_index
    lda f:dungeon_keys, x
    inc
    sta f:dungeon_keys, x
    lda #sprite_key
    ; falls through

hold_up:
    sta prize
    lda #60
    sta prize_time
    rts
