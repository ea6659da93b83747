// Names of items, header values and the other short lists.
#include "names_tables.hpp"

namespace diorama::dungeon::names {
namespace {

constexpr Entry direction_rows[] = {
    {0x00, "North"},
    {0x01, "South"},
    {0x02, "West"},
    {0x03, "East"},
};

constexpr Entry overlord_rows[] = {
    {0x01, "Target point"},
    {0x02, "Cannonballs from every wall"},
    {0x03, "Cannonballs from the north"},
    {0x05, "Stalfos drop in"},
    {0x06, "Snakes after a wrong switch"},
    {0x07, "Floor that moves"},
    {0x08, "Slimes drop in"},
    {0x09, "Wallmasters drop in"},
    {0x0A, "Floor collapses in a square"},
    {0x0B, "Bridge collapses"},
    {0x0C, "Floor collapses eastwards"},
    {0x0D, "Floor collapses southwards"},
    {0x0E, "Floor collapses westwards"},
    {0x0F, "Floor collapses northwards"},
    {0x10, "Swimmers from the west wall"},
    {0x11, "Swimmers from the east wall"},
    {0x12, "Swimmers from the north wall"},
    {0x13, "Swimmers from the south wall"},
    {0x14, "Floor tiles attack"},
    {0x15, "Wizzrobes appear"},
    {0x16, "Crawlers from the wall"},
    {0x17, "Pots attack"},
    {0x18, "Stalfos ambush"},
    {0x19, "Armos Knights' formation"},
    {0x1A, "Bombs after a wrong switch"},
};

constexpr Entry chest_item_rows[] = {
    {0x00, "Sword and shield"},
    {0x01, "Master Sword"},
    {0x02, "Tempered sword"},
    {0x03, "Golden sword"},
    {0x04, "Small shield"},
    {0x05, "Red shield"},
    {0x06, "Mirror shield"},
    {0x07, "Fire rod"},
    {0x08, "Ice rod"},
    {0x09, "Hammer"},
    {0x0A, "Hookshot"},
    {0x0B, "Bow"},
    {0x0C, "Boomerang, blue"},
    {0x0D, "Magic powder"},
    {0x0E, "Bee for a bottle"},
    {0x0F, "Bombos medallion"},
    {0x10, "Ether medallion"},
    {0x11, "Quake medallion"},
    {0x12, "Lamp"},
    {0x13, "Shovel"},
    {0x14, "Flute"},
    {0x15, "Cane of Somaria"},
    {0x16, "Empty bottle"},
    {0x17, "Piece of heart"},
    {0x18, "Cane of Byrna"},
    {0x19, "Magic cape"},
    {0x1A, "Magic mirror"},
    {0x1B, "Power glove"},
    {0x1C, "Titan's mitt"},
    {0x1D, "Book of Mudora"},
    {0x1E, "Flippers"},
    {0x1F, "Moon pearl"},
    {0x20, "Crystal"},
    {0x21, "Bug net"},
    {0x22, "Armour, blue"},
    {0x23, "Armour, red"},
    {0x24, "Small key"},
    {0x25, "Compass"},
    {0x26, "Heart container from pieces"},
    {0x27, "One bomb"},
    {0x28, "Three bombs"},
    {0x29, "Mushroom"},
    {0x2A, "Boomerang, red"},
    {0x2B, "Bottle of red potion"},
    {0x2C, "Bottle of green potion"},
    {0x2D, "Bottle of blue potion"},
    {0x2E, "Red potion for a bottle"},
    {0x2F, "Green potion for a bottle"},
    {0x30, "Blue potion for a bottle"},
    {0x31, "Ten bombs"},
    {0x32, "Big key"},
    {0x33, "Dungeon map"},
    {0x34, "1 rupee"},
    {0x35, "5 rupees"},
    {0x36, "20 rupees"},
    {0x37, "Pendant, green"},
    {0x38, "Pendant, blue"},
    {0x39, "Pendant, red"},
    {0x3A, "Bow and arrows"},
    {0x3B, "Bow and silver arrows"},
    {0x3C, "Bottle with a bee"},
    {0x3D, "Bottle with a fairy"},
    {0x3E, "Heart container from a boss"},
    {0x3F, "Heart container"},
    {0x40, "100 rupees"},
    {0x41, "50 rupees"},
    {0x42, "Heart"},
    {0x43, "One arrow"},
    {0x44, "Ten arrows"},
    {0x45, "Magic jar, small"},
    {0x46, "300 rupees"},
    {0x47, "20 rupees, second kind"},
    {0x48, "Bottle with a golden bee"},
    {0x49, "Sword alone"},
    {0x4A, "Flute, awakened"},
    {0x4B, "Pegasus boots"},
};

constexpr Entry pot_item_rows[] = {
    {0x00, "Nothing"},
    {0x01, "Rupee, green"},
    {0x02, "Creature under a rock"},
    {0x03, "Bee"},
    {0x04, "Random drop"},
    {0x05, "One bomb"},
    {0x06, "Heart"},
    {0x07, "Rupee, blue"},
    {0x08, "Small key"},
    {0x09, "Five arrows"},
    {0x0A, "One bomb B"},
    {0x0B, "Heart B"},
    {0x0C, "Magic jar, small"},
    {0x0D, "Magic jar, large"},
    {0x0E, "Cucco"},
    {0x0F, "Soldier, green"},
    {0x10, "Hopping skull"},
    {0x11, "Soldier, blue"},
    {0x12, "Mine"},
    {0x13, "Rupee, green B"},
    {0x14, "Fairy"},
    {0x15, "Heart C"},
    {0x16, "Nothing B"},
    {0x80, "Hole"},
    {0x88, "Floor switch"},
};

constexpr Entry tag_rows[] = {
    {0x00, "Nothing"},
    {0x01, "Clear the north-west quarter: doors open"},
    {0x02, "Clear the north-east quarter: doors open"},
    {0x03, "Clear the south-west quarter: doors open"},
    {0x04, "Clear the south-east quarter: doors open"},
    {0x05, "Clear the west half: doors open"},
    {0x06, "Clear the east half: doors open"},
    {0x07, "Clear the north half: doors open"},
    {0x08, "Clear the south half: doors open"},
    {0x09, "Clear the screen: doors open"},
    {0x0A, "Clear the room: doors open"},
    {0x0B, "Push a block in the north-west quarter: doors open"},
    {0x0C, "Push a block in the north-east quarter: doors open"},
    {0x0D, "Push a block in the south-west quarter: doors open"},
    {0x0E, "Push a block in the south-east quarter: doors open"},
    {0x0F, "Push a block in the west half: doors open"},
    {0x10, "Push a block in the east half: doors open"},
    {0x11, "Push a block in the north half: doors open"},
    {0x12, "Push a block in the south half: doors open"},
    {0x13, "Push a block: doors open"},
    {0x14, "Pull the switch: doors open"},
    {0x15, "Take the prize: doors open"},
    {0x16, "Hold a switch down: doors open"},
    {0x17, "Step on a switch: doors toggle"},
    {0x18, "Lever drains the water"},
    {0x19, "Lever floods the room"},
    {0x1A, "Lever opens the floodgate"},
    {0x1B, "Dam holds water"},
    {0x1C, "Switch slides the east wall"},
    {0x1D, "Switch slides the west wall"},
    {0x1E, "Torches slide the wall A"},
    {0x1F, "Torches slide the wall B"},
    {0x20, "Switch blasts the wall"},
    {0x21, "Star tiles open holes, set 0"},
    {0x22, "Chest opens holes, set 0"},
    {0x23, "Star tiles open holes, set 1"},
    {0x24, "Star tiles open holes, set 2"},
    {0x25, "Take the heart: prize falls"},
    {0x26, "Clear the room: block slides"},
    {0x27, "Step on a switch: chest appears"},
    {0x28, "Pull the switch: wall blasts"},
    {0x29, "Clear the north-west quarter: chest appears"},
    {0x2A, "Clear the north-east quarter: chest appears"},
    {0x2B, "Clear the south-west quarter: chest appears"},
    {0x2C, "Clear the south-east quarter: chest appears"},
    {0x2D, "Clear the west half: chest appears"},
    {0x2E, "Clear the east half: chest appears"},
    {0x2F, "Clear the north half: chest appears"},
    {0x30, "Clear the south half: chest appears"},
    {0x31, "Clear the screen: chest appears"},
    {0x32, "Clear the room: chest appears"},
    {0x33, "Light the torches: doors open"},
    {0x34, "Star tiles open holes, set 3"},
    {0x35, "Star tiles open holes, set 4"},
    {0x36, "Star tiles open holes, set 5"},
    {0x37, "Star tiles open holes, set 6"},
    {0x38, "Agahnim's chamber"},
    {0x39, "Star tiles open holes, set 7"},
    {0x3A, "Star tiles open holes, set 8"},
    {0x3B, "Chest opens holes, set 8"},
    {0x3C, "Push a block: chest appears"},
    {0x3D, "Beat Ganon: door opens"},
    {0x3E, "Light the torches: chest appears"},
    {0x3F, "Boss that returns"},
};

constexpr Entry effect_rows[] = {
    {0x00, "None"},
    {0x01, "None, second kind"},
    {0x02, "Floor moves"},
    {0x03, "Water flows"},
    {0x04, "Trinexx's shell"},
    {0x05, "Red flashes"},
    {0x06, "Torches reveal the floor"},
    {0x07, "Ganon's darkness"},
};

constexpr Entry layer_mode_rows[] = {
    {0x00, "Upper layer only"},     {0x01, "Lower behind, scrolls slowly"},
    {0x02, "Lower behind, dimmed"}, {0x03, "Both layers in front"},
    {0x04, "Translucent"},          {0x05, "Lower behind, scrolls slowly B"},
    {0x06, "Lower behind"},         {0x07, "Added together"},
};

constexpr Entry collision_mode_rows[] = {
    {0x00, "Player's layer only"}, {0x01, "Both layers"},  {0x02, "Both layers, scrolling"},
    {0x03, "Moving floor"},        {0x04, "Moving water"},
};

constexpr Entry dungeon_rows[] = {
    {0x00, "Sewers"},       {0x02, "Hyrule Castle"}, {0x04, "Eastern Palace"},     {0x06, "Desert Palace"},
    {0x08, "Castle Tower"}, {0x0A, "Swamp Palace"},  {0x0C, "Palace of Darkness"}, {0x0E, "Misery Mire"},
    {0x10, "Skull Woods"},  {0x12, "Ice Palace"},    {0x14, "Tower of Hera"},      {0x16, "Thieves' Town"},
    {0x18, "Turtle Rock"},  {0x1A, "Ganon's Tower"}, {0xFF, "Caves and houses"},
};

constexpr Entry music_rows[] = {
    {0x00, "No song"},
    {0x01, "Title"},
    {0x02, "Light World"},
    {0x03, "Rain"},
    {0x04, "Rabbit"},
    {0x05, "Forest"},
    {0x06, "Legend"},
    {0x07, "Village"},
    {0x08, "Mirror warp"},
    {0x09, "Dark World"},
    {0x0A, "Sword in the stone"},
    {0x0B, "File screen"},
    {0x0C, "Soldiers called"},
    {0x0D, "Dark mountain"},
    {0x0E, "Minigame"},
    {0x0F, "Opening"},
    {0x10, "Castle"},
    {0x11, "Light World dungeon"},
    {0x12, "Cave"},
    {0x13, "Victory"},
    {0x14, "Sanctuary"},
    {0x15, "Boss"},
    {0x16, "Dark World dungeon"},
    {0x17, "Shop"},
    {0x18, "Cave B"},
    {0x19, "Zelda"},
    {0x1A, "Maiden"},
    {0x1B, "Fairy fountain"},
    {0x1C, "Suspense"},
    {0x1D, "Ganon appears"},
    {0x1E, "Facing Ganon"},
    {0x1F, "Fighting Ganon"},
    {0x20, "Triforce"},
    {0x21, "Ending"},
    {0x22, "Credits"},
    {0xF1, "Fade out"},
    {0xF2, "Half volume"},
    {0xF3, "Full volume"},
    {0xFF, "Keep what is playing"},
};

constexpr Entry tile_type_rows[] = {
    {0x00, "Floor"},
    {0x01, "Wall"},
    {0x02, "Wall B"},
    {0x03, "Wall C"},
    {0x04, "Wall D"},
    {0x08, "Deep water"},
    {0x09, "Shallow water"},
    {0x0A, "Water ladder"},
    {0x0C, "Moving floor"},
    {0x0D, "Spiked floor"},
    {0x0E, "Ice A"},
    {0x0F, "Ice B"},
    {0x10, "Slope, north-west"},
    {0x11, "Slope, north-east"},
    {0x12, "Slope, south-west"},
    {0x13, "Slope, south-east"},
    {0x1C, "Opening to the lower layer"},
    {0x1D, "North stairs, one layer"},
    {0x1E, "North stairs, between layers"},
    {0x20, "Pit"},
    {0x22, "Steps"},
    {0x27, "Hookshot target"},
    {0x28, "Ledge, north"},
    {0x29, "Ledge, south"},
    {0x2A, "Ledge, west"},
    {0x2B, "Ledge, east"},
    {0x3D, "South stairs, one layer"},
    {0x3E, "South stairs, between layers"},
    {0x40, "Tall grass"},
    {0x44, "Spikes"},
    {0x4B, "Warp tile"},
    {0x60, "Blue rupee"},
    {0x67, "Raised crystal peg"},
    {0x68, "Conveyor, north"},
    {0x69, "Conveyor, south"},
    {0x6A, "Conveyor, west"},
    {0x6B, "Conveyor, east"},
    {0x80, "Doorway, north-south"},
    {0x81, "Doorway, west-east"},
    {0x8E, "Way out"},
};

constexpr Entry object_list_rows[] = {
    {0x00, "Upper floor"},
    {0x01, "Lower floor"},
    {0x02, "Upper floor, drawn last"},
};

constexpr Entry layout_rows[] = {
    {0x00, "Four small rooms"},      {0x01, "Two tall rooms"}, {0x02, "Two west, tall east"},
    {0x03, "Tall west, two east"},   {0x04, "Two wide rooms"}, {0x05, "Two north, wide south"},
    {0x06, "Wide north, two south"}, {0x07, "One large room"},
};

constexpr Entry arrival_layer_rows[] = {
    {0x00, "Upper"},
    {0x01, "Upper, lower level"},
    {0x02, "Lower"},
    {0x03, "Unused"},
};

constexpr Entry doorway_rows[] = {
    {0x00, "None"},
    {0x01, "North-south"},
    {0x02, "West-east"},
};

} // namespace

std::span<const Entry> entries(Table table) {
    switch (table) {
    case Table::object: return object_entries();
    case Table::door: return door_entries();
    case Table::sprite: return sprite_entries();
    case Table::direction: return direction_rows;
    case Table::overlord: return overlord_rows;
    case Table::chest_item: return chest_item_rows;
    case Table::pot_item: return pot_item_rows;
    case Table::tag: return tag_rows;
    case Table::effect: return effect_rows;
    case Table::layer_mode: return layer_mode_rows;
    case Table::collision_mode: return collision_mode_rows;
    case Table::dungeon: return dungeon_rows;
    case Table::music: return music_rows;
    case Table::tile_type: return tile_type_rows;
    case Table::object_list: return object_list_rows;
    case Table::layout: return layout_rows;
    case Table::arrival_layer: return arrival_layer_rows;
    case Table::doorway: return doorway_rows;
    }
    return {};
}

} // namespace diorama::dungeon::names
