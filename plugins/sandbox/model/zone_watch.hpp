// Notices what enters and leaves zones. Only a thing that has just moved near a zone's border can do either, so the
// rest cost nothing, however many zones they lie in.
#pragma once

#include "edge_tree.hpp"
#include "physics.hpp"
#include "stage.hpp"

namespace diorama::sandbox {

class ZoneWatch {
public:
    struct Visitor {
        int actor;
        BodyId first;
        int body_count;
        bool is_new;   // so it has been in no zone
        double stride; // how far outside its first body may be before it has left; zero for a prop
    };
    struct Traffic {
        std::vector<int> entered, left;
    };

    ZoneWatch(const Physics& physics, const SlotList<Zone>& zones);

    // Once the starting bodies are there. They have not entered.
    void start();
    // After a step, for each thing that moved or is new.
    void note(const Visitor& visitor);
    // Then this: gives `report` each zone's number and traffic.
    template <class Report>
    void finish_step(Report report) {
        for (int zone = 0; zone < std::ssize(zones_); ++zone) {
            Watched& watched = zones_[zone];
            report(zone, watched.traffic);
            watched.traffic.entered.clear();
            watched.traffic.left.clear();
            if (watched.witness_left || (watched.witness && !physics_.exists(*watched.witness))) find_witness(watched);
        }
    }

    bool empty() const { return zones_.empty(); }
    std::vector<bool> occupied() const;

private:
    struct Watched {
        Area area;
        Traffic traffic;
        std::optional<BodyId> witness; // of a thing that is inside
        bool witness_left = false;
        std::size_t last_visit = 0;
    };

    void find_witness(Watched& zone);
    void visit(const Visitor& visitor, int number, bool lingered);

    const Physics& physics_;
    EdgeTree borders_;
    std::vector<Watched> zones_;
    std::unordered_map<int, std::vector<int>> lingering_; // for a stickman, the zones that only its stride keeps it in
    std::vector<int> near_;
    std::size_t visits_ = 0;
};

} // namespace diorama::sandbox
