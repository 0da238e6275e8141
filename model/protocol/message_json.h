#pragma once

// A message is an object with one key, its tag: {"sample": {"file": "a.h5"}}.

#include "model/base/json_field.h"
#include "model/protocol/messages.h"

namespace h5loupe::protocol
{

Json requestToJson(const AnyRequest& request);
Json answerToJson(const Answer& answer);

AnyRequest requestFrom(const JsonField& field);
Answer answerFrom(const JsonField& field);

} // namespace h5loupe::protocol
