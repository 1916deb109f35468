// The ways to sign in besides a token.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/units.h"
#include "store/store.h"
#include "store/users.h"

namespace grader {

/// Returns a secret that stands for `content` until it is taken or expires. Only its hash is stored.
std::string issue_ticket(Store& store, const std::string& purpose, const std::string& content,
                         Milliseconds lifetime);
/// Its content, for the first caller alone.
std::optional<std::string> take_ticket(Store& store, const std::string& purpose, const std::string& secret);

/// The same, and the ticket stays.
std::optional<std::string> read_ticket(Store& store, const std::string& purpose, const std::string& secret);

inline constexpr const char* kInvitation = "invitation";
/// In place of a name: whoever takes the invitation chooses one, and becomes the first of the staff.
inline constexpr const char* kFirstUser = "";
inline constexpr std::chrono::days kInvitationLifetime(14);
/// A ticket whose content is the user's name. Their earlier invitations end. Throws InputError for a user who
/// is unknown or revoked. `sponsor` is the course of a teacher who asks for it.
std::string invite_user(Store& store, const std::string& name, const std::string& sponsor = "");

/// Also ends the user's sessions, and their count of attempts.
void set_password_hash(Store& store, const User& user, const std::string& hash);
/// Empty if there is no such user, or they have none.
std::string password_hash_of(Store& store, const std::string& name);
/// Whether they have a token, a password or an outside identity.
bool can_sign_in(Store& store, const std::string& name);

/// Whether they have one of those that no invitation gave them, or rights over the daemon.
bool has_own_credentials(Store& store, const std::string& name);

inline constexpr std::int64_t kMaxSignInAttempts = 5;
inline constexpr std::chrono::minutes kSignInWindow(5);
/// Counts an attempt for that name, whether or not there is such a user. False if there were too many of
/// late.
bool count_sign_in_attempt(Store& store, const std::string& name);
void forget_sign_in_attempts(Store& store, const std::string& name);

/// The user whom an issuer knows by that subject. At first sight it is the user called `name`, unless the
/// issuer knows them as somebody else; from then on the name does not matter.
std::optional<User> user_for_identity(Store& store, const std::string& issuer, const std::string& subject,
                                      const std::string& name);

/// Whether the issuer knows the user of that name by some subject.
bool has_identity(Store& store, const std::string& issuer, const std::string& name);

/// A key of the daemon's own. `make` is called if there is none yet; all daemons then get the same.
std::string own_key(Store& store, const std::string& name, const std::function<std::string()>& make);

}  // namespace grader
