// What the Inspector's forms for one thing and for several have in common.
#pragma once

#include "form.hpp"
#include "panels.hpp"

namespace diorama::sandbox {

inline constexpr ui::NumberFormat metres{-stage_reach, stage_reach, 0.02, 3, "m"};
inline constexpr ui::NumberFormat degrees{-360, 360, 0.5, 1, "°"};
inline constexpr ui::NumberFormat times{-100, 100, 0.01, 3};
inline constexpr ui::NumberFormat metres_a_second{-top_speed, top_speed, 0.1, 2, "m/s"};
inline constexpr ui::NumberFormat degrees_a_second{-top_spin, top_spin, 2, 0, "°/s"};
inline constexpr ui::NumberFormat newton_metres{0, 1e7, 1, 1, "N m"};
inline constexpr ui::NumberFormat tie_length{0.01, stage_reach, 0.02, 2, "m"};
inline constexpr ui::NumberFormat hertz{0.05, 30, 0.02, 2, "Hz"};
inline constexpr ui::NumberFormat damping_ratio{0, 10, 0.01, 2};

// Sets the fields of these things or, with none, of the stage.
Form form_for(StageEditor& editor, const Ids& ids);
void inspect_several(StageEditor& editor);

} // namespace diorama::sandbox
