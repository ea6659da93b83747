// A third party's plugin, which remembers what the sandbox puts on the event bus.
#include <diorama/diorama.hpp>

namespace diorama::sandbox {

class Listener {
public:
    Listener() {
        subscribe("sandbox", [this](std::string_view topic, const Json& payload) {
            heard_.push_back(JsonObject{{"topic", topic}, {"payload", payload}});
        });
        add_command({.id = "listener.heard", .title = "Heard", .run = [this](Call&) {
                         return JsonObject{{"events", heard_}};
                     }});
    }

private:
    JsonArray heard_;
};

} // namespace diorama::sandbox

DIORAMA_PLUGIN(diorama::sandbox::Listener, "listener", "Listener", "1.0.0", "Hears the sandbox.", "sandbox");
