#pragma once

#include "store/database.h"

namespace grader {

/// Entry n takes the schema from version n to n + 1, in statements separated by semicolons. A released
/// entry never changes; a change to the schema is a new one at the end.
Strings schema_migrations();

/// Applies those that the database lacks. The caller holds an exclusive transaction.
void migrate(Database& database, const Strings& migrations);

}  // namespace grader
