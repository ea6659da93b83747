// The real program on a project with the guard tower.
#pragma once

#include "../model/tower.hpp"
#include "support/app.hpp"

#include <diorama/kit/error.hpp>

#include <gmock/gmock.h>

namespace diorama::prefab::test {

using diorama::test::run_diorama;
using testing::HasSubstr;

class TowerProject : public testing::Test {
protected:
    Json run(const std::string& path, std::string_view command, JsonObject arguments = {}) {
        arguments["path"] = path;
        return script.run(command, arguments);
    }
    std::string refusal(const std::string& path, std::string_view command, JsonObject arguments = {}) {
        arguments["path"] = path;
        return script.refusal(command, arguments);
    }
    std::string id_from(const std::string& path, std::string_view command, const JsonObject& arguments) {
        return std::string(text_at(run(path, command, arguments), "id"));
    }
    std::string place(const std::string& path, std::string_view prefab = "tower") {
        return id_from(path, "prefab.place", {{"prefab", prefab}});
    }
    void set_z(const std::string& path, std::string_view id, int z) {
        run(path, "prefab.set", {{"entity", id}, {"component", "SpriteRenderer"}, {"field", "zIndex"}, {"value", z}});
    }
    void save(const std::string& path) { run(path, "file.save"); }
    void undo(const std::string& path) { run(path, "edit.undo"); }
    void reopen(const std::string& path) {
        save(path);
        run(path, "file.close");
        run(path, "file.open");
    }

    JsonArray resolve(const std::string& path) { return run(path, "prefab.resolve").at("entities").as_array(); }
    JsonArray overrides(const std::string& path) { return run(path, "prefab.overrides").at("overrides").as_array(); }
    // All with that name or id.
    JsonArray named(const std::string& path, std::string_view name) {
        JsonArray found;
        for (const Json& entity : resolve(path)) {
            if (text_at(entity, "name") == name || text_at(entity, "id") == name) found.push_back(entity);
        }
        return found;
    }
    std::string id_of(const std::string& path, std::string_view name, std::size_t turn = 0) {
        return std::string(text_at(named(path, name).at(turn), "id"));
    }
    Json field(const std::string& path, std::string_view name, std::string_view type, std::string_view key,
               std::size_t turn = 0) {
        const Json entity = named(path, name).at(turn);
        for (const Json& component : entity.at("components").as_array()) {
            const Json* value = component.at("properties").as_object().if_contains(key);
            if (value && text_at(component, "type").ends_with(type)) return *value;
        }
        return {};
    }
    Json z(const std::string& path, std::string_view name, std::size_t turn = 0) {
        return field(path, name, "SpriteRenderer", "zIndex", turn);
    }
    // Each entity as "Parent>Name".
    std::string tree(const std::string& path) {
        std::map<std::string, std::string> names;
        std::string text;
        for (const Json& entity : resolve(path)) {
            const std::string name(text_at(entity, "name"));
            names[std::string(text_at(entity, "id"))] = name;
            text +=
                fmt::format("{}{}>{}", text.empty() ? "" : ", ", names[std::string(text_at(entity, "parentId"))], name);
        }
        return text;
    }
    // Names and components alone.
    JsonArray values(const std::string& path) {
        JsonArray all;
        for (const Json& entity : resolve(path))
            all.push_back(JsonObject{{"name", entity.at("name")}, {"components", entity.at("components")}});
        return all;
    }

    static constexpr const char* tower_tree =
        ">Guard Tower, Guard Tower>Guard, Guard>Helmet, Guard>Spear, Guard Tower>Flag";
    diorama::test::TempFolder folder;
    std::string tower = folder.write("prefabs/tower.prefab.json", tower_text());
    std::string empty = folder.write("empty.scene", scene_text({}));
    diorama::test::Script script{{"--plugins", "prefab"}};
};

} // namespace diorama::prefab::test
