#include "core/host.hpp"
#include "window/drawing_tables.hpp"
#include "window/system/surface.hpp"
#include "window/widgets/widgets.hpp"

namespace diorama::host {
namespace {

// ImGui's indices have 16 bits, so large batches go in parts.
constexpr std::size_t quads_in_a_part = 8192;
constexpr std::size_t vertices_in_a_part = 30000;
constexpr std::size_t points_in_a_part = 4000;

template <class Body>
void on_canvas(Body&& body) noexcept {
    if (drawing_now()) body(*ImGui::GetWindowDrawList());
}

// Calls `body` with a function that gives each vertex's place in the texture.
template <class Body>
void with_image(diorama_handle handle, Body&& body) {
    on_canvas([&](ImDrawList& list) {
        if (handle == 0) return body(list, [plain = ImGui::GetFontTexUvWhitePixel()](diorama_point) { return plain; });
        ImageEntry* image = the().hooks.image(handle);
        if (!image || !drawing().surface) return;
        const bool sharp = widgets::has(image->flags, DIORAMA_IMAGE_SHARP);
        imgui::begin_texture(list, drawing().surface->texture_of(*image), sharp);
        body(list, [](diorama_point uv) { return to_imgui(uv); });
        imgui::end_texture(list, sharp);
    });
}

void draw_quads(diorama_handle image, const diorama_quad* quads, std::size_t count) {
    if (!quads || count == 0) return;
    with_image(image, [&](ImDrawList& list, auto uv) {
        for (std::size_t first = 0; first < count; first += quads_in_a_part) {
            const std::span part(quads + first, std::min(quads_in_a_part, count - first));
            list.PrimReserve(static_cast<int>(part.size()) * 6, static_cast<int>(part.size()) * 4);
            for (const diorama_quad& quad : part)
                list.PrimRectUV(to_imgui(quad.bounds.min), to_imgui(quad.bounds.max), uv(quad.uv.min), uv(quad.uv.max),
                                quad.colour);
        }
    });
}

void draw_triangles(diorama_handle image, const diorama_vertex* vertices, std::size_t count) {
    count -= count % 3;
    if (!vertices || count == 0) return;
    with_image(image, [&](ImDrawList& list, auto uv) {
        for (std::size_t first = 0; first < count; first += vertices_in_a_part) {
            const auto size = static_cast<int>(std::min(vertices_in_a_part, count - first));
            list.PrimReserve(size, size);
            ImDrawVert* out = std::exchange(list._VtxWritePtr, list._VtxWritePtr + size);
            ImDrawIdx* indices = std::exchange(list._IdxWritePtr, list._IdxWritePtr + size);
            const unsigned base = std::exchange(list._VtxCurrentIdx, list._VtxCurrentIdx + size);
            for (int index = 0; index < size; ++index) {
                const diorama_vertex& vertex = vertices[first + index];
                out[index] = {to_imgui(vertex.position), uv(vertex.uv), vertex.colour};
                indices[index] = static_cast<ImDrawIdx>(base + index);
            }
        }
    });
}

std::vector<ImVec2> to_imgui_points(const diorama_point* points, std::size_t count) {
    std::vector<ImVec2> converted(points ? count : 0);
    std::transform(points, points + converted.size(), converted.begin(),
                   [](diorama_point point) { return to_imgui(point); });
    return converted;
}

void draw_line(const diorama_point* points, std::size_t count, diorama_colour colour, float thickness, bool closed) {
    on_canvas([&](ImDrawList& list) {
        std::vector<ImVec2> path = to_imgui_points(points, count);
        const bool in_one_part = path.size() <= points_in_a_part;
        if (closed && !in_one_part) path.push_back(path.front());
        for (std::size_t first = 0; first + 1 < path.size(); first += points_in_a_part - 1)
            imgui::polyline(list, &path[first], static_cast<int>(std::min(points_in_a_part, path.size() - first)),
                            colour, closed && in_one_part, thickness > 0 ? std::min(thickness, 1000.0F) : 1);
    });
}

void draw_polygon(const diorama_point* points, std::size_t count, diorama_colour colour) {
    on_canvas([&](ImDrawList& list) {
        std::vector<ImVec2> path = to_imgui_points(points, count);
        // ImGui's smoothing needs a clockwise outline.
        float area = 0;
        for (std::size_t index = 2; index < path.size(); ++index) {
            const ImVec2 a = path[index - 1] - path[0];
            const ImVec2 b = path[index] - path[0];
            area += a.x * b.y - a.y * b.x;
        }
        if (area < 0) std::reverse(path.begin(), path.end());
        // Each part is a fan from the first point.
        for (std::size_t first = 0; first + 2 < path.size(); first += points_in_a_part - 2) {
            path[first] = path[0];
            list.AddConvexPolyFilled(&path[first], static_cast<int>(std::min(points_in_a_part, path.size() - first)),
                                     colour);
        }
    });
}

diorama_handle create_image(const diorama_host* host, std::uint32_t width, std::uint32_t height,
                            const diorama_colour* pixels, std::uint32_t flags) {
    const auto fits = [](std::uint32_t side) { return side >= 1 && side <= bitmap_side_limit; };
    if (!the().on_main_thread() || !pixels || !fits(width) || !fits(height)) return 0;
    Bitmap bitmap;
    bitmap.width = static_cast<int>(width);
    bitmap.height = static_cast<int>(height);
    bitmap.pixels.assign(pixels, pixels + std::size_t{width} * height);
    return the().hooks.add_image(owner_of(host), std::move(bitmap), flags);
}

bool update_image(diorama_handle handle, const diorama_colour* pixels) {
    ImageEntry* image = the().on_main_thread() && pixels ? the().hooks.image(handle) : nullptr;
    if (image)
        image->waiting.pixels.assign(pixels,
                                     pixels + static_cast<std::size_t>(image->waiting.width) * image->waiting.height);
    return image != nullptr;
}

float text_size(float size) { return size > 0 ? std::min(size, 512.0F) : 0; }

} // namespace

const diorama_canvas& canvas_table() {
    static const diorama_canvas table{
        .create_image = create_image,
        .update_image = update_image,
        .theme_colour =
            [](std::uint32_t which) {
                static constexpr std::array colours{theme::text,  theme::dim,     theme::accent, theme::selection,
                                                    theme::good,  theme::warning, theme::error,  theme::backdrop,
                                                    theme::panel, theme::raised,  theme::hover,  theme::border};
                return which < colours.size() ? colours[which] : 0;
            },
        .begin_clip =
            [](diorama_rect bounds) {
                on_canvas([&](ImDrawList&) {
                    const ImRect clip = to_imgui(bounds);
                    const bool usable = std::isfinite(clip.GetWidth() + clip.GetHeight());
                    ImGui::PushClipRect(usable ? clip.Min : ImVec2(), usable ? clip.Max : ImVec2(), true);
                    drawing().open_scope(ImGui::PopClipRect);
                });
                return drawing_now() != nullptr;
            },
        .quads = draw_quads,
        .triangles = draw_triangles,
        .line = draw_line,
        .polygon = draw_polygon,
        .rectangle =
            [](diorama_rect bounds, diorama_colour colour, float thickness, float rounding) {
                on_canvas([&](ImDrawList& list) {
                    rounding = rounding > 0 ? std::min(rounding, 1e4F) : 0;
                    if (thickness > 0)
                        imgui::outline(list, to_imgui(bounds), colour, rounding, std::min(thickness, 1000.0F));
                    else list.AddRectFilled(to_imgui(bounds.min), to_imgui(bounds.max), colour, rounding);
                });
            },
        .circle =
            [](diorama_point centre, float radius, diorama_colour colour, float thickness) {
                on_canvas([&](ImDrawList& list) {
                    if (!(radius > 0 && radius < 1e7F)) return;
                    const int sides = std::clamp(static_cast<int>(std::sqrt(radius) * 6), 10, 512);
                    if (thickness > 0)
                        list.AddCircle(to_imgui(centre), radius, colour, sides, std::min(thickness, 1000.0F));
                    else list.AddCircleFilled(to_imgui(centre), radius, colour, sides);
                });
            },
        .text =
            [](diorama_point at, diorama_str words, diorama_colour colour, std::uint32_t style, float size,
               float width) {
                on_canvas([&](ImDrawList& list) {
                    paint::text(list, to_imgui(at), abi::view(words), colour, {style, text_size(size), width});
                });
            },
        .measure =
            [](diorama_str words, std::uint32_t style, float size) {
                return drawing_now() ? to_abi(paint::measure(abi::view(words), {style, text_size(size)}))
                                     : diorama_point{};
            },
        .icon =
            [](diorama_point centre, diorama_str name, diorama_colour colour, float size) {
                on_canvas([&](ImDrawList& list) {
                    paint::icon(list, to_imgui(centre), abi::view(name), colour, text_size(size));
                });
            },
    };
    return table;
}

} // namespace diorama::host
