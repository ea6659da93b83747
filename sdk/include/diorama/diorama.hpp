// The whole C++ wrapper.
#pragma once

#include <diorama/cpp/canvas.hpp>
#include <diorama/cpp/commands.hpp>
#include <diorama/cpp/documents.hpp>
#include <diorama/cpp/extensions.hpp>
#include <diorama/cpp/jobs.hpp>
#include <diorama/cpp/panels.hpp>
#include <diorama/cpp/plugin.hpp>
#include <diorama/cpp/services.hpp>
#include <diorama/cpp/ui.hpp>
