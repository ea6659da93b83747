; The title, the file screen, and moving from room to room.
.code

MODULE_TITLE = 0
MODULE_FILE  = 1
MODULE_ROOM  = 7
FILE_READY   = 5                ; the submodule in which the file screen takes Start
FULL_LIGHT   = 15

PAD_B     = $8000
PAD_START = $1000
PAD_UP    = $0800
PAD_A     = $0080

start_game:
    stz module                  ; and the submodule
    stz entrance
    jsr screen_off
    jsr load_entrance
    jsr load_everything
main_loop:
    jsr clear_oam
    jsr animate_tiles
    lda module
    and #$FF
    beq @title
    cmp #MODULE_FILE
    beq @file
    jsr play
    bra @shown
@title:
    jsr title_screen
    bra @shown
@file:
    jsr file_screen
@shown:
    jsr finish_frame
    bra main_loop

animate_tiles:
    lda frame_count
    and #7
    bne @done
    lda animation
    clc
    adc #$400
    cmp #$C00
    bcc :+
    lda #0
:   sta animation
@done:
    rts

; The first room fades in behind the prompt.
title_screen:
    sep #$20
    lda submodule
    sta brightness
    jsl is_title_ready
    bcs @ready
    lda frame_count
    and #7
    bne :+
    inc submodule
:   rep #$20
    rts
@ready:
    rep #$20
    lda pad_pressed
    and #PAD_START
    beq show_prompt
    lda #MODULE_FILE
    sta module
    rts

show_prompt:
    lda #104
    sta probe_y
    .repeat 3, part
        lda #104 + 16 * part
        sta probe_x
        lda #.ident(.sprintf("sprite_start_%d", part + 1)) | IN_FRONT
        jsr show_on_screen
    .endrepeat
    rts

; Start continues the saved game at its spawn point, or begins a new one at the first entrance.
file_screen:
    lda #FULL_LIGHT
    sta brightness
    lda submodule
    and #$FF
    cmp #FILE_READY
    bcs :+
    inc submodule
    rts
:   lda pad_pressed
    and #PAD_START
    beq show_prompt

    jsr screen_off
    lda f:save_ram + (save_mark - save)
    cmp #$55AA
    bne @new_game
    phb
    ldx #.loword(save_ram)
    ldy #.loword(save)
    lda #SAVE_SIZE - 1
    mvn #^save_ram, #^save
    plb
    lda f:spawn_point
    and #7
    jsr load_spawn_point
    bra @begin
@new_game:
    lda #3 * 8
    sta f:health
    jsr load_entrance
@begin:
    jsr load_everything
    lda #2
    sta facing
    sep #$20
    lda math_layers             ; a dimmed lower layer is at full brightness in the first room, as the editor expects
    cmp #DIMMED_LOWER
    bne :+
    lda #PLAIN_LAYERS
    sta math_layers
:   lda #1
    sta indoors
    rep #$20
    lda #MODULE_ROOM
    sta module
    rts

load_everything:
    jsr load_tile_types
    jsr load_common_sprites
    lda main_blockset
    and #$FF
    tax
    jsl read_animated_sheet
    tay
    jsr load_animation
    stz loaded_sets
    ; falls through

enter_room:
    jsr screen_off
    stz lifted_pots
    stz shutters_open
    stz holes_open
    stz prize_time
    jsr draw_room
    jsr load_tile_set
    jsr build_collision
    lda room_blockset           ; and the spriteset, which is never 0
    cmp loaded_sets
    beq :+
    sta loaded_sets
    jsr load_graphics
:   jsr load_palettes
    jsr send_palette
    jsr choose_colour_math
    jsr choose_screens
    lda room
    sta sprite_room
    jsr load_sprites
    lda #0
    jsr refresh_rows
:   jsr send_stale_row
    bne :-

    jsr aim_camera
    stx camera_x
    sty camera_y
    jsr tile_underfoot
    sta underfoot
    lda player_x
    sta safe_x
    lda player_y
    sta safe_y
    rts

; Draws the room again after something in it has changed, sending the rows near the player first.
refresh_room:
    jsr draw_room
    jsr build_collision
    lda player_y
    lsr
    lsr
    lsr
    sec
    sbc #4
    jmp refresh_rows

; Moves the player to the same place in room A.
go_to_room:
    cmp #ROOM_COUNT
    bcs leave_dungeon
    sta room
    lda player_x
    and #$1FF
    sta player_x
    lda room
    and #15
    xba
    asl
    tsb player_x
    lda player_y
    and #$1FF
    sta player_y
    lda room
    and #$1F0
    .repeat 5
        asl
    .endrepeat
    tsb player_y
    jmp enter_room

; There is no outdoors, so the game starts over.
leave_dungeon:
    sep #$20
    stz indoors
    rep #$20
    ldx #$01FF
    txs
    jmp start_game

play:
    jsr move_player
    jsr follow_player
    jsr show_status
    jsr show_player
    jmp run_sprites

; Returns the scroll that suits the player's place in X and Y.
aim_camera:
    lda player_x
    xba
    and #1
    sta temp
    lda player_y
    xba
    and #1
    asl
    ora temp
    ora layout
    and #31
    tax
    jsl read_extent
    sta size

    stz count
    lda player_x
    ldx #120
    ldy #NARROW
    jsr aim_axis
    pha
    lda #16
    sta count
    lda player_y
    ldx #108
    ldy #SHORT
    jsr aim_axis
    tay
    plx
    rts

; The scroll for coordinate A, X pixels from the screen's edge. If extent bits Y are set it stays on one screen.
; `count` is by how much the screen is smaller than a quarter of the room.
aim_axis:
    stx temp
    pha
    tya
    and size
    beq @two_screens
    lda 1, s
    and #$FF00
    sta row_start
    bra @limited
@two_screens:
    lda 1, s
    and #$FE00
    sta row_start
    ora #$100
@limited:
    clc
    adc count
    sta row_end
    pla
    sec
    sbc temp
    bmi @first
    cmp row_start
    bcc @first
    cmp row_end
    bcc :+
    lda row_end
:   rts
@first:
    lda row_start
    rts

follow_player:
    jsr aim_camera
    txa
    ldx #camera_x
    jsr glide
    tya
    ldx #camera_y
    jsr glide
    lda camera_x
    sta lower_scroll_x
    lda camera_y
    sta lower_scroll_y
    rts

; Moves the variable at X toward A, by at most 8.
glide:
    sec
    sbc 0, x
    bmi @back
    cmp #8
    bcc @move
    lda #8
    bra @move
@back:
    cmp #.loword(-8)
    bcs @move
    lda #.loword(-8)
@move:
    clc
    adc 0, x
    sta 0, x
    rts

; Hearts along the top left, and keys along the top right.
show_status:
    lda #4
    sta probe_y
    sta probe_x
    lda f:health
    lsr
    lsr
    lsr
    and #31
    ldx #sprite_heart | IN_FRONT
    ldy #8
    jsr show_row
    lda #236
    sta probe_x
    jsr key_index
    lda f:dungeon_keys, x
    and #15
    ldx #sprite_key | IN_FRONT
    ldy #.loword(-8)
    ; falls through

show_row:                       ; A of sprite X, Y pixels apart
    sta count
    sty temp
:   dec count
    bmi :+
    txa
    jsr show_on_screen
    lda probe_x
    clc
    adc temp
    sta probe_x
    bra :-
:   rts
