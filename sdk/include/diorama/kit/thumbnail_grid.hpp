// A scrolling grid of pictures, and a cache that draws them on worker threads.
#pragma once

#include <diorama/cpp/canvas.hpp>

#include <unordered_map>

namespace diorama {

// An image, or part of one, good for this frame.
struct Picture {
    diorama_handle image = 0;
    Vec2 size; // of the part, in pixels
    Box uv{{0, 0}, {1, 1}};
    bool pending = false;

    static Picture of(const Image& whole) { return {whole.handle(), whole.size()}; }
    explicit operator bool() const { return image != 0; }
};

// Main thread only. A key stands for content: when what is shown changes, so must its key.
class ThumbnailCache {
public:
    // Runs on a worker, several at once, and must own all that it reads. An empty bitmap or an exception is no picture.
    using Render = std::function<Bitmap()>;

    // `image_flags` may be DIORAMA_IMAGE_SHARP. Past `byte_limit`, the pictures unused for longest are dropped.
    explicit ThumbnailCache(std::uint32_t image_flags = 0, std::size_t byte_limit = std::size_t{64} << 20);
    ThumbnailCache(const ThumbnailCache&) = delete;
    ThumbnailCache& operator=(const ThumbnailCache&) = delete;
    ~ThumbnailCache();

    // Call while drawing. `prepare` is called only for a new key. The latest frame's pictures are drawn first, and the
    // window redraws as they arrive.
    Picture get(const std::string& key, const std::function<Render()>& prepare);
    // Asks for nothing new.
    Picture find(const std::string& key);
    void clear();

private:
    struct Request;
    struct Queue;
    struct Entry {
        Image image;
        std::shared_ptr<Request> request;
        double used_at = 0;
    };

    void start_worker();
    void trim(double now);

    std::uint32_t image_flags_;
    std::size_t byte_limit_;
    std::size_t bytes_ = 0;
    std::unordered_map<std::string, Entry> entries_;
    std::shared_ptr<Queue> queue_;
};

struct ThumbnailCell {
    std::string label;   // also its address
    std::string caption; // shown in place of the label
    std::string badge;   // a word or number at the top right
    std::string tooltip; // shown under the label
    Picture picture;
    std::string icon = "picture-o"; // shown if there is no picture
    bool selected = false;
    bool dimmed = false;
    Colour mark = 0;       // a dot at the top left
    std::string drag_type; // empty if it cannot be dragged
    std::string drag_payload;
};

struct ThumbnailGrid {
    std::string_view name = "Grid";
    std::size_t count = 0;
    double picture_size = 64; // cells widen to fill each row
    bool captions = true;
    int caption_lines = 1;     // a caption wraps at spaces, and its last line is shortened
    bool whole_pixels = false; // for pixel art: magnifies by whole numbers only
    Vec2 size;                 // as a child's
    std::optional<std::size_t> scroll_to;
    std::function<ThumbnailCell(std::size_t index)> cell; // called only for cells that show
    std::function<void(std::size_t index)> context_menu;  // optional: draws its items
    // Optional: draws over a cell, whose picture lies in `bounds`. The cell is still the latest widget.
    std::function<void(std::size_t index, const Box& bounds)> decorate;
};

// The cell that each thing happened to.
struct ThumbnailEvents {
    std::optional<std::size_t> hovered, pressed, clicked, double_clicked, right_clicked;
};

ThumbnailEvents draw_thumbnail_grid(const ThumbnailGrid& grid);

// Draws a picture as large as fits, centred, and returns where.
Box draw_picture(const Picture& picture, const Box& room, bool whole_pixels = false, Colour tint = canvas::white);

} // namespace diorama
