#include "emulator/core.hpp"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>
#include <libretro-common/libretro.h>

#include <algorithm>
#include <atomic>
#include <cstring>

namespace diorama::dungeon {

// What the core's callbacks read and write.
struct Frontend {
    retro_pixel_format format = RETRO_PIXEL_FORMAT_0RGB1555;
    unsigned pad = 0;
    bool keep_picture = true;
    Bitmap picture;
};

namespace {

// libretro's callbacks take no context, so this is how they find it.
std::atomic<Frontend*> running_frontend = nullptr;

void ignore_core_log(retro_log_level, const char*, ...) {}

bool answer_core(unsigned question, void* data) {
    switch (question) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        running_frontend.load()->format = *static_cast<retro_pixel_format*>(data);
        return true;
    case RETRO_ENVIRONMENT_GET_CAN_DUPE: *static_cast<bool*>(data) = true; return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        static_cast<retro_log_callback*>(data)->log = ignore_core_log;
        return true;
    default: return false;
    }
}

Colour core_colour(retro_pixel_format format, const char* row, unsigned x) {
    if (format == RETRO_PIXEL_FORMAT_XRGB8888) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, row + 4 * x, 4);
        return rgb(pixel);
    }
    std::uint16_t pixel = 0;
    std::memcpy(&pixel, row + 2 * x, 2);
    const int extra = format == RETRO_PIXEL_FORMAT_RGB565 ? 1 : 0;
    const auto channel = [pixel](int shift) { return (pixel >> shift & 31U) * 33 / 4; };
    return rgba(channel(10 + extra), channel(5 + extra), channel(0));
}

void take_picture(const void* data, unsigned width, unsigned height, std::size_t pitch) {
    Frontend& frontend = *running_frontend;
    if (!data || !frontend.keep_picture) return;
    frontend.picture = Bitmap(static_cast<int>(width), static_cast<int>(height));
    Colour* out = frontend.picture.pixels.data();
    for (unsigned y = 0; y < height; ++y)
        for (unsigned x = 0; x < width; ++x)
            *out++ = core_colour(frontend.format, static_cast<const char*>(data) + y * pitch, x);
}

std::int16_t read_pad(unsigned port, unsigned device, unsigned, unsigned button) {
    return port == 0 && device == RETRO_DEVICE_JOYPAD && button < 16 && (running_frontend.load()->pad >> button & 1);
}

} // namespace

// Makes a frontend the running one for as long as it lasts.
struct RunningFrontend : Frontend {
    RunningFrontend() {
        Frontend* none = nullptr;
        if (!running_frontend.compare_exchange_strong(none, this))
            fail("Another game is already running; stop it first");
    }
    RunningFrontend(const RunningFrontend&) = delete;
    RunningFrontend& operator=(const RunningFrontend&) = delete;
    ~RunningFrontend() { running_frontend = nullptr; }
};

std::optional<Path> find_snes_core() {
    if (const char* chosen = std::getenv("DIORAMA_SNES_CORE"); chosen && *chosen) return chosen;
    std::vector<Path> folders{"/usr/lib/x86_64-linux-gnu/libretro", "/usr/lib/aarch64-linux-gnu/libretro",
                              "/usr/lib/libretro", "/usr/lib64/libretro", "/usr/local/lib/libretro"};
    if (const char* home = std::getenv("HOME")) folders.push_back(Path(home) / ".config/retroarch/cores");
    for (const char* name : {"bsnes_mercury_performance", "bsnes_mercury_balanced", "bsnes_mercury_accuracy"}) {
        for (const Path& folder : folders) {
            Path file = folder / (name + ("_libretro" + boost::dll::shared_library::suffix().string()));
            if (std::error_code unreadable; exists(file, unreadable)) return file;
        }
    }
    return std::nullopt;
}

struct SnesCore::Library {
    RunningFrontend frontend;
    boost::dll::shared_library file;
    Bytes rom; // some cores keep pointing into it
    bool loaded = false;

    std::span<std::uint8_t> memory(unsigned id);
};

#define RETRO(library, function) (library)->file.get<decltype(retro_##function)>("retro_" #function)

std::span<std::uint8_t> SnesCore::Library::memory(unsigned id) {
    auto* data = static_cast<std::uint8_t*>(RETRO(this, get_memory_data)(id));
    return {data, data ? RETRO(this, get_memory_size)(id) : 0};
}

SnesCore::SnesCore(const Path& library) : library_(std::make_unique<Library>()) {
    std::error_code failure;
    auto mode = boost::dll::load_mode::rtld_now | boost::dll::load_mode::rtld_local;
#ifdef RTLD_NODELETE
    // A core loses half a megabyte each time that it is unloaded.
    mode |= static_cast<boost::dll::load_mode::type>(RTLD_NODELETE);
#endif
    library_->file.load(library, failure, mode);
    if (failure || !library_->file.has("retro_api_version") || RETRO(library_, api_version)() != RETRO_API_VERSION)
        fail("{} is not a libretro core that can be loaded here", library.string());
    RETRO(library_, set_environment)(answer_core);
    RETRO(library_, set_video_refresh)(take_picture);
    RETRO(library_, set_audio_sample)([](std::int16_t, std::int16_t) {});
    RETRO(library_, set_audio_sample_batch)([](const std::int16_t*, std::size_t frames) { return frames; });
    RETRO(library_, set_input_poll)([] {});
    RETRO(library_, set_input_state)(read_pad);
    RETRO(library_, init)();
}

SnesCore::~SnesCore() {
    if (library_->loaded) RETRO(library_, unload_game)();
    RETRO(library_, deinit)();
}

void SnesCore::load(ByteView rom) {
    if (library_->loaded) RETRO(library_, unload_game)();
    library_->rom.assign(rom.begin(), rom.end());
    const retro_game_info game{nullptr, library_->rom.data(), library_->rom.size(), nullptr};
    library_->loaded = RETRO(library_, load_game)(&game);
    if (!library_->loaded) fail("The emulator core refused the ROM");
    // The core chooses its pixel format only when asked for this.
    retro_system_av_info unused{};
    RETRO(library_, get_system_av_info)(&unused);
    if (work_ram().size() < 0x20000) fail("The emulator core does not give access to the console's memory");
    std::ranges::fill(work_ram(), 0);
    std::ranges::fill(save_ram(), 0);
}

void SnesCore::run(unsigned pad, bool keep_picture) {
    library_->frontend.pad = pad;
    library_->frontend.keep_picture = keep_picture;
    RETRO(library_, run)();
}

const Bitmap& SnesCore::picture() const { return library_->frontend.picture; }
std::span<std::uint8_t> SnesCore::work_ram() { return library_->memory(RETRO_MEMORY_SYSTEM_RAM); }
std::span<std::uint8_t> SnesCore::save_ram() { return library_->memory(RETRO_MEMORY_SAVE_RAM); }

Bytes SnesCore::save_state() {
    Bytes state(RETRO(library_, serialize_size)());
    if (!RETRO(library_, serialize)(state.data(), state.size())) fail("The emulator core could not save its state");
    return state;
}

void SnesCore::restore_state(ByteView state) {
    if (!RETRO(library_, unserialize)(state.data(), state.size())) fail("The emulator core refused its saved state");
}

#undef RETRO

} // namespace diorama::dungeon
