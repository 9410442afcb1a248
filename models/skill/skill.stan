// Log seconds = the member's skill that day + their sensitivity * the puzzle's difficulty + their noise * luck.
// Luck is a Student-t, stretched by `skew` on the slow side of its mode and squeezed on the fast side.
// Skill is a random walk, linear between knots, plus a beginner's handicap that fades with each puzzle played.
functions {
  // With these as offset and multiplier, an effect is centred where the data say much about it and non-centred
  // where they say little. `information` is roughly the precision of the data alone.
  vector prior_share(real log_spread, data vector information) {
    return inv(1 + exp(2 * log_spread) * information);
  }
  vector pooled_scale(real log_spread, data vector information) {
    return exp(log_spread) * sqrt(prior_share(log_spread, information));
  }
  // Every member's knots, then their handicaps. Each path is shifted so that `level` is its mean over the times,
  // which leaves the level nearly independent of the steps.
  vector unknowns(vector level, vector steps, vector handicap, data array[] int first_knot,
                  data vector share_of_times) {
    int members = size(level);
    int knots = first_knot[members + 1] - 1;
    vector[knots] path;
    for (m in 1 : members) {
      int from = first_knot[m];
      int to = first_knot[m + 1] - 1;
      vector[to - from + 1] walk = cumulative_sum(append_row(0, steps[from - m + 1 : to - m]));
      real average = dot_product(share_of_times[from : to], walk) + share_of_times[knots + m] * handicap[m];
      path[from : to] = walk + (level[m] - average);
    }
    return append_row(path, handicap);
  }
  // Up to a constant.
  real luck_lpdf(vector past_mode, data real degrees, data real skew, real noise) {
    real stretch = (skew + 1 / skew) / 2;
    // One expression for both sides, so that it stays vectorised: past_mode / skew if slow, past_mode * skew if fast.
    return student_t_lupdf(past_mode | degrees, abs(past_mode) * (1 - 1 / (skew * stretch)), noise / stretch);
  }
  real luck_lccdf(real past_mode, data real degrees, data real skew, real noise) {
    real fast_share = inv(1 + square(skew));
    if (past_mode > 0) {
      return log(2 * (1 - fast_share)) + student_t_lccdf(past_mode | degrees, 0, noise * skew);
    }
    return log1m(2 * fast_share * student_t_cdf(past_mode | degrees, 0, noise / skew));
  }
  // A smooth maximum.
  vector above_floor(vector log_noise, data real noise_floor) {
    return noise_floor * exp(log1p_exp(8 * (log_noise - log(noise_floor))) / 8);
  }
}
data {
  int<lower=1> members;
  int<lower=1> puzzles;
  int<lower=1> times; // each member's finishes in turn, then every dnf
  int<lower=1> points; // at which to report skill
  array[members + 1] int<lower=1> first_finish;
  array[members + 1] int<lower=1> first_knot;
  array[times] int<lower=1, upper=members> member;
  array[times] int<lower=1, upper=puzzles> puzzle;
  vector[times] log_seconds; // less the league's usual; for a dnf, its bound
  int<lower=1> classes; // of day, besides the typical one. A game that has none gives one with no puzzles
  matrix<lower=0, upper=1>[puzzles, classes] in_class;
  // Skill at a time or a point is a weighted sum of three unknowns: two knots and a handicap.
  vector[3 * times] time_weights;
  array[3 * times] int<lower=1> time_unknowns;
  vector[3 * points] point_weights;
  array[3 * points] int<lower=1> point_unknowns;
  vector<lower=0>[points] days_past_end;

  int<lower=1> knot_days;
  real<lower=2> tail_degrees;
  real<lower=1> skew;
  real<upper=0> mode; // of luck, whose median is zero
  real<lower=0> noise_floor;
  real<lower=0> usual_skill_spread, usual_skill_drift, usual_practice_spread, usual_difficulty_spread;
  real<lower=0> usual_sensitivity_spread, usual_noise, usual_noise_spread;
  real usual_practice;
  vector[classes] usual_class_effect;
  real<lower=0> class_doubt;
}
transformed data {
  int knots = first_knot[members + 1] - 1;
  int finishes = first_finish[members + 1] - 1;
  array[times + 1] int time_rows = linspaced_int_array(times + 1, 1, 3 * times + 1);
  array[points + 1] int point_rows = linspaced_int_array(points + 1, 1, 3 * points + 1);
  // Rough information is enough: it changes the sampler's speed, not the posterior.
  vector[members] games = zeros_vector(members);
  vector[puzzles] puzzle_information = zeros_vector(puzzles);
  vector[members] handicap_information = zeros_vector(members);
  vector[knots + members] share_of_times = zeros_vector(knots + members);
  for (t in 1 : times) {
    games[member[t]] += 1;
    puzzle_information[puzzle[t]] += 0.75 / square(usual_noise);
  }
  for (t in 1 : times) {
    share_of_times[time_unknowns[3 * t - 2 : 3 * t]] += time_weights[3 * t - 2 : 3 * t] / games[member[t]];
  }
  for (t in 1 : times) {
    real contrast = time_weights[3 * t] - share_of_times[knots + member[t]];
    handicap_information[member[t]] += 0.5 * square(contrast / usual_noise);
  }
  vector[members] level_information = 0.5 * games / square(usual_noise);
  vector[members] sensitivity_information = 0.75 * games;
  vector[puzzles] share_of_typical = (1 - in_class * ones_vector(classes)) / fmax(1, puzzles - sum(in_class));
  real tide_stretch = sqrt(1 + square(usual_difficulty_spread) * mean(puzzle_information));
}
parameters {
  // Offsets and multipliers put everything on a unit scale, where Stan's random starts make sense.
  real<offset=log(usual_skill_spread), multiplier=0.3> log_skill_spread;
  real<offset=log(usual_skill_drift), multiplier=0.3> log_skill_drift;
  real<offset=log(usual_practice_spread), multiplier=0.3> log_practice_spread;
  real<offset=log(usual_difficulty_spread), multiplier=0.1> log_difficulty_spread;
  real<offset=log(usual_sensitivity_spread), multiplier=0.3> log_sensitivity_spread;
  real<offset=log(usual_noise), multiplier=0.1> log_noise;
  real<offset=log(usual_noise_spread), multiplier=0.3> log_noise_spread;
  real<multiplier=0.2> league_level;
  real<offset=usual_practice, multiplier=0.2> practice;
  array[classes] real<multiplier=0.1> class_shift; // as a vector, it makes stanc's --O1 write C++ that does not compile

  vector<offset=league_level * prior_share(log_skill_spread, level_information),
         multiplier=pooled_scale(log_skill_spread, level_information)>[members] level;
  vector<multiplier=exp(log_skill_drift) * sqrt(knot_days)>[knots - members] steps;
  vector<offset=practice * prior_share(log_practice_spread, handicap_information),
         multiplier=pooled_scale(log_practice_spread, handicap_information)>[members] handicap;
  vector<offset=(in_class * (usual_class_effect + to_vector(class_shift)))
                .* prior_share(log_difficulty_spread, puzzle_information),
         multiplier=pooled_scale(log_difficulty_spread, puzzle_information)>[puzzles] raw_difficulty;
  vector<multiplier=pooled_scale(log_sensitivity_spread, sensitivity_information)>[members] lean;
  vector<offset=log(usual_noise) + (log_noise - log(usual_noise)) * prior_share(log_noise_spread, games),
         multiplier=pooled_scale(log_noise_spread, games)>[members] log_own_noise;
}
transformed parameters {
  real skill_spread = exp(log_skill_spread);
  real skill_drift = exp(log_skill_drift);
  real practice_spread = exp(log_practice_spread);
  real difficulty_spread = exp(log_difficulty_spread);
  real sensitivity_spread = exp(log_sensitivity_spread);
  real noise = exp(log_noise);
  real noise_spread = exp(log_noise_spread);
  // Harder puzzles and faster members, all alike, give the same times. Only the priors hold that direction, so the
  // sampler would crawl along it. It is stretched, and taken out of the levels. Both maps have constant Jacobians.
  real tide = tide_stretch * dot_product(share_of_typical, raw_difficulty);
  vector[puzzles] difficulty = raw_difficulty + tide * (1 - 1 / tide_stretch);
  // The average member's is 1, which fixes the scale of difficulty.
  vector[members] sensitivity = 1 + lean - dot_product(games / times, lean);
  vector[members] own_noise = above_floor(log_own_noise, noise_floor);
}
model {
  vector[knots + members] skills = unknowns(level - tide, steps, handicap, first_knot, share_of_times);
  vector[times] skill = csr_matrix_times_vector(times, knots + members, time_weights, time_unknowns, time_rows, skills);

  log_skill_spread ~ normal(log(usual_skill_spread), 0.3);
  log_skill_drift ~ normal(log(usual_skill_drift), 0.4);
  log_practice_spread ~ normal(log(usual_practice_spread), 0.3);
  log_difficulty_spread ~ normal(log(usual_difficulty_spread), 0.25);
  log_sensitivity_spread ~ normal(log(usual_sensitivity_spread), 0.4);
  log_noise ~ normal(log(usual_noise), 0.25);
  log_noise_spread ~ normal(log(usual_noise_spread), 0.3);
  league_level ~ normal(0, 0.5);
  practice ~ normal(usual_practice, 0.2);
  class_shift ~ normal(0, class_doubt);

  skills[first_knot[ : members]] ~ normal(league_level, skill_spread); // a shear of `level`, so no Jacobian
  steps ~ normal(0, skill_drift * sqrt(knot_days));
  handicap ~ normal(practice, practice_spread);
  difficulty ~ normal(in_class * (usual_class_effect + to_vector(class_shift)), difficulty_spread);
  lean ~ normal(0, sensitivity_spread);
  log_own_noise ~ normal(log_noise, noise_spread);

  for (m in 1 : members) {
    int from = first_finish[m];
    int to = first_finish[m + 1] - 1;
    if (from <= to) {
      vector[to - from + 1] expected = skill[from : to] + sensitivity[m] * difficulty[puzzle[from : to]];
      target += luck_lupdf(log_seconds[from : to] - (expected + mode * own_noise[m]) | tail_degrees, skew,
                           own_noise[m]);
    }
  }
  // Giving up is a time known only to exceed its bound.
  for (t in finishes + 1 : times) {
    int m = member[t];
    real expected = skill[t] + sensitivity[m] * difficulty[puzzle[t]];
    target += luck_lccdf(log_seconds[t] - (expected + mode * own_noise[m]) | tail_degrees, skew, own_noise[m]);
  }
}
generated quantities {
  vector[classes] class_effect = usual_class_effect + to_vector(class_shift);
  vector[points] rating = csr_matrix_times_vector(points, knots + members, point_weights, point_unknowns, point_rows,
                            unknowns(level - tide, steps, handicap, first_knot, share_of_times));
  for (p in 1 : points) {
    rating[p] += skill_drift * sqrt(days_past_end[p]) * std_normal_rng();
  }
}
