#include "prop_editor.hpp"

#include "commands.hpp"

#include "model/following.hpp"

#include <diorama/cpp/panels.hpp>
#include <diorama/kit/arguments.hpp>
#include <diorama/kit/json_fields.hpp>
#include <diorama/kit/progress.hpp>
#include <diorama/kit/text.hpp>

namespace diorama::props {
namespace {

constexpr std::size_t quick_point_count = 600;
constexpr double farthest_shift = 1e12;

JsonArray problems_of(Document document, bool thorough) {
    auto& editor = document.editor<PropEditor>();
    const SharedAnalysis analysis = editor.analysis(thorough);
    JsonArray problems;
    // A prop that has only just been made is not at fault.
    if (!analysis || (!thorough && editor.prop().shapes.empty())) return problems;
    if (!analysis->error.empty()) problems.push_back(JsonObject{{"severity", "error"}, {"message", analysis->error}});
    for (const Omission& omission : analysis->body.omissions) {
        const JsonObject go{{"command", "props.select"},
                            {"args", JsonObject{{"shapes", json_of_paths({omission.path})}, {"show", true}}}};
        problems.push_back(JsonObject{{"severity", "warning"},
                                      {"message", omission.message},
                                      {"where", "Shape " + to_text(omission.path)},
                                      {"go", go}});
    }
    if (problems.empty() && analysis->body.piece_count() == 0)
        problems.push_back(
            JsonObject{{"severity", "warning"}, {"message", "It has no solid shape, so it cannot collide"}});
    return problems;
}

std::vector<std::size_t> loop_sizes(const Shape* shape) {
    std::vector<std::size_t> sizes;
    if (shape)
        for (const Loop& loop : shape->loops) sizes.push_back(loop.size());
    return sizes;
}

// A change is the selection that goes with it, a line end, and the splices. One that moves the pivot has a tab and
// the view's shift before the line end.
std::string_view splices_in(std::string_view change) { return change.substr(change.find('\n') + 1); }
std::string_view selection_in(std::string_view change) { return change.substr(0, change.find_first_of("\t\n")); }

Vec2 view_shift_in(std::string_view change) {
    const std::string_view rest = change.substr(0, change.find('\n')).substr(selection_in(change).size());
    return rest.empty() ? Vec2() : read_pair(JsonText(rest).root(), -farthest_shift, farthest_shift);
}

std::string change_of(std::string_view selection, Vec2 view_shift, std::string_view splices) {
    const std::string shift = view_shift == Vec2() ? "" : fmt::format("\t[{},{}]", view_shift.x, view_shift.y);
    return fmt::format("{}{}\n{}", selection, shift, splices);
}

std::string join_changes(std::vector<std::string_view> changes) {
    const std::string_view selection = selection_in(changes.back());
    Vec2 view_shift;
    for (const std::string_view change : changes) view_shift = view_shift + view_shift_in(change);
    std::ranges::transform(changes, changes.begin(), splices_in);
    return change_of(selection, view_shift, join_splices(changes));
}

} // namespace

SharedAnalysis Analysis::of(const SharedFigures& figures) {
    auto analysis = std::make_shared<Analysis>(Analysis{figures});
    try {
        analysis->body = flatten(*figures);
    } catch (const Error& failure) {
        analysis->error = failure.what();
    }
    return analysis;
}

bool Analysis::is_quick(const Figures& figures) {
    std::size_t points = 0;
    for (const Figure& figure : figures) points += figure.solid ? point_count(figure) : 0;
    return points <= quick_point_count;
}

PropEditor::PropEditor(Document document, std::string_view bytes) : document_(document), text_(prop_json(bytes)) {
    gizmo.grid_step = 0.1;
    // New shapes match the outline that the prop was left with.
    if (!figures().empty() && figures().back().outline != 0) pen["outline"] = colour_text(figures().back().outline);
}

const SharedFigures& PropEditor::shared_figures() const {
    if (!figures_) figures_ = std::make_shared<Figures>(figures_of(prop()));
    return figures_;
}

void PropEditor::splice(std::string_view splices) {
    const Prop before = list.collapsed.empty() ? Prop() : prop();
    text_.apply(splices);
    list.collapsed = follow_groups(list.collapsed, before, prop());
    figures_.reset();
    analysis_.reset();
    next_analysis_.cancel();
    preview.reset();
    previewed_motion = {};
    ++revision_;
}

void PropEditor::apply(std::string_view change) {
    const JsonText paths(selection_in(change));
    const Vec2 view_shift = view_shift_in(change);
    const std::vector<std::size_t> sizes = loop_sizes(vertices_.empty() ? nullptr : only_selected());
    try {
        splice(splices_in(change));
    } catch (const Error& error) {
        fail("That edit cannot be made: {}", without_place(error.what()));
    }
    if (canvas && view_shift != Vec2()) viewport.look_at(viewport.visible().centre() + view_shift);
    ShapePaths selection;
    try {
        for (const JsonNode path : paths.root()) selection.push_back(read_shape_path(prop(), path.value()));
    } catch (const Error&) {
        selection.clear(); // the edit is made, so it must not be reported as refused
    }
    select(selection);
    // Their numbers would now mean other points.
    if (!vertices_.empty() && loop_sizes(only_selected()) != sizes) select_vertices({});
}

void PropEditor::commit(PropEdit& edit, const ShapePaths& select_after) {
    const TextChange change = edit.change();
    if (!change) return select(select_after);
    document_.edit(change_of(to_json(json_of_paths(select_after)), edit.view_shift(), change.forward),
                   change_of(to_json(json_of_paths(selected_.keys())), -edit.view_shift(), change.inverse));
}

Json PropEditor::selection() const {
    JsonObject json{{"shapes", json_of_paths(selected_.keys())}};
    if (!vertices_.empty()) json["vertices"] = json_of_vertices(vertices_);
    if (vertices_.size() == 1) json["vertex"] = JsonObject{{"loop", vertices_[0].loop}, {"index", vertices_[0].index}};
    return json;
}

const Shape* PropEditor::only_selected() const {
    return selected_.size() == 1 ? find_shape(prop(), selected_.keys().front()) : nullptr;
}

void PropEditor::select(const ShapePaths& paths) {
    if (paths == selected_.keys()) return;
    selected_.set(paths);
    targets_ = outermost(paths);
    ++selection_revision_;
    vertices_.clear();
    if (paths != duplicated.copies) duplicated = {};
    document_.announce_selection();
    redraw();
}

void PropEditor::select_vertices(std::vector<Vertex> vertices) {
    vertices = in_order(std::move(vertices));
    if (vertices == vertices_) return;
    vertices_ = std::move(vertices);
    document_.announce_selection();
    redraw();
}

Loop PropEditor::places_of(const ShapePath& polygon, const Vertices& vertices) const {
    const Loops& loops = find_shape(prop(), polygon)->loops;
    Loop places;
    for (const Vertex vertex : vertices) places.push_back(loops[vertex.loop][vertex.index]);
    return transform_of(prop(), polygon)(std::move(places));
}

ShapePaths PropEditor::top_level() const {
    ShapePaths paths;
    while (paths.size() < prop().shapes.size()) paths.push_back({paths.size()});
    return paths;
}

std::optional<GizmoTarget> PropEditor::selection_box() const {
    if (targets_.empty()) return {};
    if (has_several_vertices()) return GizmoTarget::around(props::bounds_of(places_of(targets_.front(), vertices_)));
    const Vec2 axis = targets_.size() == 1 ? transform_of(prop(), targets_.front()).x : Vec2{1, 0};
    const double angle = std::remainder(to_degrees(std::atan2(axis.y, axis.x)), 180);
    Box box;
    for (const ShapePath& path : targets_) {
        for (const Figure& figure : figures_in(path)) {
            if (angle == 0) {
                box.add(figure.bounds());
                continue;
            }
            Figure upright = figure;
            upright.transform(Affine::of({}, -angle));
            box.add(upright.bounds());
        }
    }
    if (box.empty()) return {};
    return GizmoTarget{rotated(box.centre(), angle), angle, Box::around({}, box.size() / 2)};
}

void PropEditor::frame(const ShapePaths& paths) {
    Box box = paths.empty() ? painted_bounds(figures()) : bounds_of(paths);
    if (paths == targets_ && has_several_vertices()) box = props::bounds_of(places_of(paths.front(), vertices_));
    if (box.empty()) box = Box::around({}, {1, 1});
    framed = true;
    viewport.fit(box.grown(std::max(0.02, 0.08 * length(box.size()))));
}

bool PropEditor::sees_selection() const {
    const Box box = bounds_of(targets_);
    return box.empty() || (viewport.visible().contains(box.min) && viewport.visible().contains(box.max));
}

SharedAnalysis PropEditor::analysis(bool wait) {
    if (!analysis_) analysis_ = next_analysis_.take().value_or(nullptr);
    if (analysis_) return analysis_;
    if (wait || Analysis::is_quick(figures())) {
        analysis_ = Analysis::of(shared_figures());
        next_analysis_.cancel();
    } else if (!next_analysis_.busy()) {
        next_analysis_.start(
            "Finding collision pieces", [figures = shared_figures()] { return Analysis::of(figures); },
            [document = document_] { recheck(document); });
    }
    return analysis_;
}

Affine affine_of(const Motion& delta) {
    const Vec2 origin = delta.apply({});
    return {delta.apply({1, 0}) - origin, delta.apply({0, 1}) - origin, origin};
}

void post_motion(const PropEditor& editor, const Motion& motion, const Vertices& vertices) {
    const auto exact = [](Vec2 pair) { return JsonArray{pair.x, pair.y}; };
    JsonObject arguments{{"shapes", json_of_paths(editor.targets())},
                         {"move", exact(motion.offset)},
                         {"rotate", motion.angle},
                         {"scale", exact(motion.scale)},
                         {"pivot", exact(motion.pivot)},
                         {"axes", motion.axes}};
    if (!vertices.empty()) arguments["vertices"] = json_of_vertices(vertices);
    else if (editor.has_several_vertices()) arguments["vertices"] = json_of_vertices(editor.vertices());
    post_command("props.transform", editor.document(), arguments);
}

JsonArray json_of_vertices(const Vertices& vertices) {
    JsonArray texts;
    for (const auto [loop, index] : vertices)
        texts.emplace_back(loop == 0 ? std::to_string(index) : fmt::format("{}/{}", loop, index));
    return texts;
}

JsonArray json_of_paths(const ShapePaths& paths) {
    JsonArray texts;
    for (const ShapePath& path : paths) texts.emplace_back(to_text(path));
    return texts;
}

ShapePath read_shape_path(const Prop& prop, const Json& value) {
    const std::string text = item_text(value);
    ShapePath path;
    for (const std::string& part : split(text, '/'))
        path.push_back(static_cast<std::size_t>(parse_integer(part).value_or(-1)));
    if (!find_shape(prop, path))
        fail("There is no shape {}. Shapes count from 0, and 2/0 is the first in the group at 2", text);
    return path;
}

void add_prop_documents() {
    add_document_kind({.id = prop_kind,
                       .title = "Prop",
                       .icon = "cube",
                       .extensions = ".prop",
                       .size_limit = prop_byte_limit,
                       .open = [](Document document, const Path&,
                                  std::string_view bytes) { return std::make_unique<PropEditor>(document, bytes); },
                       .blank = [](std::string_view) { return prop_text(); },
                       .join = join_changes});
    add_check({.title = "Collision", .kinds = prop_kind, .run = problems_of});
}

} // namespace diorama::props
