// What plugins add to the window and to each other: panels, overlays, checks, images and published tables.
#pragma once

#include "core/document.hpp"

#include <diorama/kit/bitmap.hpp>

#include <unordered_map>

namespace diorama::host {

struct PanelEntry : Entry {
    using Entry::Entry;
    std::string id;
    std::string title;
    std::string icon;
    Kinds kinds;
    diorama_document document = 0;
    std::uint32_t place = 0;
    std::uint32_t flags = 0;
    decltype(diorama_panel::draw) draw = nullptr;
    std::string error; // shown in place of its content

    bool applies_to(const OpenDocument* active) const;
};

struct OverlayEntry : Entry {
    using Entry::Entry;
    std::string title;
    Kinds kinds;
    decltype(diorama_overlay::draw) draw = nullptr;
    bool enabled = true;
};

struct CheckEntry : Entry {
    using Entry::Entry;
    std::string title;
    Kinds kinds;
    decltype(diorama_check::run) run = nullptr;
};

struct ImageEntry {
    Bitmap waiting; // until the window takes the pixels; the size stays
    std::uint32_t flags = 0;
    unsigned texture = 0;
};

class Hooks {
public:
    diorama_handle add_panel(Owner& owner, const diorama_panel& panel);
    diorama_handle add_overlay(Owner& owner, const diorama_overlay& overlay);
    diorama_handle add_check(Owner& owner, const diorama_check& check);
    diorama_handle add_image(const Owner& owner, Bitmap pixels, std::uint32_t flags);
    diorama_handle publish(const Owner& owner, const std::string& id, const void* table);

    const void* table(std::string_view id) const;
    ImageEntry* image(diorama_handle handle);
    JsonArray run_checks(const OpenDocument& document, bool thorough) const;
    void release_cards_of(diorama_document document) const;

    Shelf<PanelEntry> panels;
    Shelf<OverlayEntry> overlays;
    Shelf<CheckEntry> checks;
    std::uint64_t recheck_count = 0;
    std::vector<unsigned> unused_textures; // the window deletes them once no frame needs them

private:
    std::map<std::string, const void*, std::less<>> tables_;
    std::unordered_map<diorama_handle, std::unique_ptr<ImageEntry>> images_;
};

} // namespace diorama::host
