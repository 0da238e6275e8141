#pragma once

// The reader's values as the window shows them.

#include "model/format/core/phrase.h"

#include <QString>

#include <filesystem>

namespace h5loupe::session
{

enum class AddressBase;

/// Text that is already printable.
QString toQt(std::string_view text);

/// A name or path in the file's own bytes, made printable.
QString nameText(std::string_view bytes);

/// "1.5 KiB".
QString bytesText(std::uint64_t bytes);

/// "100,000".
QString countText(std::uint64_t count);

/// "1 link", or "2,000 links".
QString countOfText(std::uint64_t count, std::string_view noun);

/// "62%", or "<1%" for a small part that is not nothing.
QString percentText(std::uint64_t part, std::uint64_t whole);

/// In hex or decimal, as the user prefers.
QString addressText(format::Address address);
/// With its addresses as the user prefers.
QString phraseText(const format::Phrase& phrase);
/// For any thread, as it does not ask the preferences.
QString phraseText(const format::Phrase& phrase, AddressBase base);

std::filesystem::path toPath(const QString& path);
QString fromPath(const std::filesystem::path& path);

} // namespace h5loupe::session
