"""The English phrases that tell a member's own solve time from other times in a message.

The patterns match text as `tokens.py` normalises it: lower case, no apostrophes, and single spaces. A game's name is
replaced by GAME, a day by DAY, a time by TIME, and a mention by `@`.
"""

import re

from bot.games import OTHER_GAMES


def _phrases(choices: str) -> re.Pattern[str]:
    """A pattern for any of these comma-separated phrases, as whole words."""
    either = "|".join(" ".join(choice.split()) for choice in choices.split(","))
    return re.compile(rf"(?<!\S)(?:{either})(?!\S)")


_RELATION = (
    "(?:wife|husband|partner|girlfriend|boyfriend|gf|bf|mom|mum|mother|dad|father|son|daughter|kid|brother|sister|friend"
    "|roommate|flatmate|coworker|colleague|boss|grandma|grandpa|gran|nan|cousin|niece|nephew|aunt|uncle|fiancee?)s?"
)

# Filler words, which only add a mood and are ignored: "0:42 lol".
FILLER = _phrases(
    """lo+l+, lmf?ao+, rofl, a?haha[ha]*, hah?, heh, hehe, u+g+h+, a+r*g+h+, oo+f+, oo+ps, whoops, yi+kes, meh, ble+h,
    blah, sigh, smh, fml, rip, oh well, welp, well(?! done), phew, whew, ya+y+, woo+(?:hoo+)?, woot, boo+m?, bam, ye+s+,
    yeesh, ouch, eek, gah, grr+, hm+, eh, ew+, doh, dang, darn, dammit, damnit, bruh, tbh, ngl, ok, okay, alright,
    anyway, so, finally, sadly, unfortunately, somehow, again, just, only, exactly, flat,
    (?<!got )(?<!get )(?<!be )here, btw, fwiw, gg, ez, baby, for me, from me, lets go+, lfg, good morning, gm, oh, ah+,
    oy, hooray, huzzah, yippee, alas, wtf, ffs, also, too(?! bad| shabby), as well, actually, eventually, folks, guys,
    fuck, shit, crap, hell yeah, heck yeah, lolol+, omfg, man, bro, boys, lads, sheesh, geez, jeez, oops+, oi, o+h+,
    aw+, nooo+(?! way), at least, technically, for once, jesus, christ, god, lord, oh no, oh dear, oh boy, good grief,
    whatever, ack, ope, yeah, yep, yup, nope, bah, pfft, bruv, mate, ladies, gang, barely,
    (?!slo|no|wh?o+[wa]|ni|da)(?=[a-z]*(?:aaa|eee|ooo|sss|hhh|zzz|mmm|fff|yyy))[a-z]++, team, yo, hey, ya?ll, honestly,
    literally, apparently, i guess"""
)
# A greeting or a mood that makes up all the words before a time: "rough day 2:14".
OPENING = _phrases(
    """(?:an? )?(?:(?:very|pretty|super|really|another) )?(?:slow|easy|hard|tough|rough|brutal|bad|fun)(?: one| day)?,
    not my day, (?:hi|hey|hello|morning|afternoon|evening)(?: all| everyone)?, all, everyone,
    (?:almost )?forgot(?: to post)?, sorry, late(?: to the party)?, (?:under|over|sub) (?:a minute|TIME), time,
    not (?:too )?(?:bad|great|good), back"""
)
# The filler words that people also use to agree to a plan or change it: "actually 6:20".
AGREEING = _phrases("ok, okay, alright, actually, also, too, as well, folks, guys")
# A label: words that name the puzzle or its day, as in "on today's mini".
LABEL = re.compile(
    r"(?<!\S)(?:(?:on|for|in|from) )?(?:(?:the|my|a|this) )?"
    r"(?:(?:GAME|DAY(?: one)?|this one|nyt|ny times|new york times|crossword|puzzle|xword)(?: |$))+"
)
# Another day or time that is named only for comparison: "faster than yesterday".
COMPARISON = re.compile(
    r"(?<!\S)(?:than|since|vs|versus|unlike|(?<!took )(?<!me )like|as|after|beats?"
    r"|compared (?:to|with)|(?:up|down) from|up for)"
    r" (?:my |the )?(?:DAY|last \w+|usual|average|TIME)(?: GAME| TIME| DAY)*"
)

# Words that claim a time as the author's: "I got 0:42". They must be all that precedes it, fillers and labels aside.
CLAIM = _phrases(
    """(?:i |ive )?(?:got|did|finished|solved|completed|managed|clocked|scored|pulled|knocked|nailed|crushed)(?: it|
    this| mine)?(?: done| out| off)?(?: in| with)?(?: an?)?, (?:im |all )?done(?: in)?, i had(?: an?)?, me,
    (?:i )?(?:came|coming|clocked|clocking) in at, (?:it |that |this |mine )?took(?: me)?, mine(?: was| is)?,
    (?:my )?(?:result|solve)(?: was| is)?, my (?:time|score)(?: was| is)?, i, mines, i (?:took|needed), put me down for,
    (?:i )?ended up (?:with|at|on)(?: an?)?, (?:i )?(?:squeaked|snuck|scraped|limped) (?:in|by|home) (?:at|with|in),
    (?:i got |got )?(?:a )?(?:new (?:pb|pr|best|record|personal (?:best|record))|pb|personal best)(?: time)?(?: of|
    with)?, (?:my )?(?:fastest|slowest|best|worst)(?: time)? yet, (?:i )?had to"""
)
# The start of a claim that says whose time it is, whatever was said before it.
SPEAKER = _phrases("i got, mine, mines, me, my")
# Words before a time that make it a length of time, and so no time of day.
DURATION = _phrases("in$, took, needed, pb, pr, best")
# Words that claim a time only when the puzzle has been named: "today's mini in 0:49".
CLAIM_AFTER_LABEL = _phrases("in, was(?: an?)?, is, time(?: was| is)?, done")

# Words that may claim a time, though they could also lead to a time of day or an estimate: "took me about 1:10".
ROUGH_CLAIM = _phrases("(?:im|i was) at, (?:it |that |i )?(?:took(?: me)?|got) (?:like|about|around|maybe)")

# Anywhere before a time in its clause, these mean that it is someone else's or is not a solve.
NOT_MINE = _phrases(
    """you, u, ur, your, youre, yours, he, hes, she, shes, they, theyre, we, his, her, their, someone, somebody, who,
    anyone, everyone, how, what, whats, why, when, congrats, congratulations, grats, well done, nice, said, says, if,
    would, wouldve, could, couldve, should, shouldve, will, ill, id, gonna, going, want, wanna, wish, hope, hoping, bet,
    need, needs, try, trying, aim, aiming, goal, target, never, not, almost, nearly, cant, imagine, best, fastest,
    slowest, worst, record, pb, pr, average, averaging, avg, median, usual, usually, normally, typically, always, cost,
    costs, lost, lose, wasted, spent, saved, beat, give, gimme, wait, brb, back in, hold, like, about, maybe, dont,
    didnt, takes?, winner"""
)
# Directly before a time, these make it a time of day, a duration, a limit or someone else's: "at 4:07", "Bo got 0:42".
NOT_A_RESULT = re.compile(
    r"(?<!\S)(?:at|by|until|till?|before|after|around|from|to|for|is|its|the|my|in|on|or|since|past|under|over|sub"
    r"|than|within|every|another|last|first|next|say|make it|do"
    r"|(?:got|did|had|has|gets|took|scored|finished|managed|posted|with|ran)(?: an?| me)?|[a-z]+s (?:time|score) was)$"
)
# Directly after a time, these mean that it is not the author's result: "4:07 pm", "0:10 faster".
NOT_A_RESULT_AFTER = _phrases(
    rf"""[ap][ .]?m, [ecmp][sd]?t, utc, gmt, bst, cet, eastern, central, pacific, (?:my|your|local) time, oclock, sharp,
    ish, in the (?:morning|afternoon|evening), works?, sounds?, seems?, it is, is(?! my| a new| all i), isnt, would be,
    will, then, to(?! finish| solve), till, until, or, of, from(?! home| bed| the| my), by(?! the skin| some miracle),
    left, ago, late, later, early, earlier, off, behind, ahead, away, more, less, faster, slower, quicker, longer,
    short, per, each, mark, into, long, TIME, wow how, how(?! about), on (?:average|one|that|the last|\d+),
    for (?:you|him|her|them|@), average, avg, no way, are you, youre, you must, remaining, before(?= \W|$), normally,
    usually, are, were, across, all a?round, for (?:my |our |the |a )?{_RELATION}, \W TIME (?:are|were|both|work)"""
)
# Other games, the publishers of other crosswords, and pastimes that also give a time.
_ANOTHER_PUZZLE = f"""{", ".join(sorted(OTHER_GAMES))}, guardian, wapo, washington post, new yorker, vox, usa today,
    puzzmo, cryptic, tiles, jigsaw, chess, minesweeper, solitaire"""
ANOTHER_PUZZLE = _phrases(_ANOTHER_PUZZLE)
# Anywhere in a time's clause, these tie it to another day, another puzzle or another pastime.
ELSEWHERE = _phrases(
    f"""(?:last|next) (?:week|month|year|time|summer|winter|DAY), ago, (?<!for )once, other day, tomorrow, tomorrows,
    tmrw, back in, used to, archives?, old one, big one, big crossword, big puzzle, full size, full one, the full,
    15x15, {_ANOTHER_PUZZLE}, rubiks, cube, \\d+km?, miles?, marathon, (?<!my )laps?, pace, plank, swim, commute,
    video, clip, song, track, episode, podcast, trailer, timestamp, microwave, oven, my run, replay, redid, redo,
    practice, second try, one time, (?:in|from) 20\\d\\d,
    in (?:january|february|march|april|may|june|july|august|september|october|november|december)"""
)
# Anywhere after a time, these take it back: the clock is still running, or it is a joke, or it is someone else's.
TAKEN_BACK = _phrases(
    f"""(?<!not )counting, still (?:going|stuck|not done|at it), not (?:done|finished), in (?:my|your) dreams, jk,
    kidding, i wish(?= \\W|$), as if(?= \\W|$), yeah right, said no one, not (?:mine|me)(?= \\W|$),
    (?:thats|that was|that is|its) (?:my {_RELATION}|his|hers?)"""
)
# Praise, which suggests that the time is someone else's.
PRAISE = _phrases(
    r"(?:congrat\w+|grats|gz|well done|well played|bravo|(?:nice|good|great) (?:job|work|going))(?! [a-z@])"
)
# Books of scripture, after which "3:16" is a chapter and verse.
SCRIPTURE = _phrases(
    """genesis, exodus, leviticus, deuteronomy, joshua, samuel, kings, job, psalms?, proverbs, ecclesiastes, isaiah,
    jeremiah, ezekiel, daniel, matthew, mark, luke, john, acts, romans, corinthians, galatians, ephesians, philippians,
    timothy, hebrews, james, peter, revelations?, quran, surah"""
)
# Talk of plans. Anywhere in the message, these make "6:20" likely to be a time of day.
PLANS = _phrases(
    """tonight, dinner, lunch, brunch, drinks, meet, meeting, call, appointment, reservation, booked, table, class,
    train, bus, flight, movie, show, kickoff, party, doors, alarm, see you, see ya, cya, eta, leave, leaving, starts?,
    pick up, what time, be there, on my way, omw, coming, bed, woke, home, sunrise, sunset, sleep, dentist, doctor,
    pickup, (?:still|wide) (?:awake|up), running late, (?<!pretty )(?:good|fine|best) for me"""
)
# Words that bring in someone other than the author, or applaud them.
SOMEONE_ELSE = _phrases(
    f"""he, she, his, her, hers, hes, shes, their, you(?! all| guys| nerds| people), your, youre, @, {_RELATION},
    impressive, congrats, well done,
    (?:thats|(?!that |it |one |i |brain )[a-z]+ (?:is|was))(?: so| too)? (?:fast|quick|speedy)"""
)
# Applause or disbelief, which is for someone else's time unless the author goes on about themselves.
REACTION = _phrases(
    """wo+w+, whoa+, woah+, damn+, omg, ni+ce(?! little| easy), cheat(?:s|er|ing|ed)?, hack(?:s|er|ing)?, sus,
    suspicious, possible, no (?:chance|shot|way), ^really$, seriously, respect, legend, beast, monster, wins, winner,
    winning, to win, (?:first|second|third) place"""
)
# Another person's solving.
ANOTHERS_DOING = _phrases(f"(?:he|she|they|{_RELATION}) (?:got|did|solved|solving|doing|playing), for (?:him|her)")
# In a screenshot's caption, these suggest that the time is someone else's.
ANOTHERS = _phrases(
    f"""he, she, his, her, hers, their, not mine, not me, sent me, sent this, look what, (?:from|for) @, @ (?:got|did),
    my {_RELATION}"""
)
# Daring the others to do better, or asking how they did.
CHALLENGE = _phrases(
    """(?:beat|top) (?:that|it|this|me), take that, read it and weep, come at me, your move, eat (?:that|my dust),
    catch me, (?:nobody|no one)s? (?:is )?beating, bow down, suck it, about (?:you|u),
    did (?:you|everyone|yall)(?: all)? (?:get|do)$, good luck"""
)
# Words that belong to solving a puzzle, and so show what their whole clause is about.
PUZZLE_TERM = _phrases(
    r"""typos?, typod, mistakes?, errors?, clues?, clued, cluing, \d+ (?:across|down), \d\d?[ad], acrosses, downs,
    crosses, crossings?, squares?, letters?, vowels?, (?:the|this|that) grid, corner,
    (?:top|bottom|last|middle|first) (?:row|left|right|word), answers?, spell, spelled, spelt, spelling, misspell\w*,
    misspelt, mistyped, misread, hints?, autocheck, reveals?, revealed, fat finger\w*, pb, pr,
    personal (?:best|record|worst), streak, leaderboard, trivia, puns?, constructors?, crosswordese, rebus, stumped,
    blanked, blanking, (?:a|that|one|the) words?"""
)
# How a solve went, or how its solver feels. These fit other subjects too, so they account only for themselves.
MOOD = _phrases(
    """slo+w(?:er|est|ly)?, fast(?:er|est)?, quick(?:er|est|ie)?, speedy, better, best, worse, worst, hard(?:er|est)?,
    eas(?:y|ier|iest), peasy, tough(?:er|ie)?, tricky, rough, brutal, fun, awful, terrible, horrible, horrendous,
    embarrass(?:ing|ed), humbl(?:ing|ed), humiliating, pathetic, shame(?:ful)?, ashamed, sloppy, smooth, clean, decent,
    solid, respectable, sad, happy, proud, pleased, tired, sleepy, asleep, awake, hungover, drunk, rusty, washed,
    cooked, coffee, caffeine, brain, fog, fart, dead, mush, struggled?, struggling, choked, stuck, ugly, bad, good,
    great, fine, shabby, mid, mediocre, mess, disaster, nightmare, pain(?:ful)?, tragic, grim, dumb, stupid, idiot,
    genius, evil, nasty, mean, unfair, annoying, weird, cute, lovely, gentle, breezy?, flew, lucky, record, win, finest,
    sucks?, sucked, hate, hated, love, loved, liked, enjoyed, fingers, thumbs, keyboard, phone, laptop, ipad, mobile,
    fire, roll, take it, first try, this time, sub, close, special, consistent, stinker, names, sports?, geography,
    history, french, latin, abbreviations?, slang, references?, under a minute,
    my (?:thing|forte|strong suit), dont (?:even )?ask, no comment, (?:killed|got) me, progress, same, tied, improving,
    (?:im|so) back$, mad, angry, upset, furious, annoyed, gutted, devastated, disappoint(?:ed|ing), frustrat(?:ed|ing),
    disgust(?:ed|ing), disgrace(?:ful)?, abysmal, atrocious, dreadful, dire, trash, garbage, rubbish, shocking, shocker,
    bloodbath, trainwreck, slog, grind, killer, savage, vicious, cruel, rude, sneaky, clever, obscure, ridiculous,
    impossible, simple, straightforward, painless, cake, standard, typical, normal, par, acceptable, okayish, alrighty,
    content, chuffed, stoked, thrilled, buzzing, smug, relieved, redemption, redeemed, comeback, unstoppable, cracked,
    goated, locked in, zone, blazing, zoom(?:ed|ing), cruis(?:ed|ing), crushed it, nailed it, smashed it, flop(?:ped)?,
    fumbled?, bombed, blew it, botched, panicked, overthought, distracted, interrupted, exhausted, groggy, foggy, fried,
    broken, sick, useless, hopeless, clueless, illiterate, old, thumb, autocorrect, lag(?:ged|gy)?, glitch(?:ed)?,
    froze, typing, complain(?:ing|ts)?, no excuses?, no notes, could be worse, what happened, dont (?:judge|laugh|look),
    send help, kill me, retiring, quit, cry(?:ing)?, hurts?, stings, cursed"""
)
# Words with no subject of their own, which may stand between words of mood.
SMALL_WORDS = _phrases(
    """an?, the, this, that, thats, it, its, one, i, im, ive, ill, id, me, my, myself, am, is, was, were, be, been,
    being, have, had, got, get, getting, feel, feeling, felt, did, do, not, no, never, ever, yet, very, really, pretty,
    super, kinda, kind, sort, quite, bit, little, way, such, what, much, more, half, still, all, of, on, at, in, with,
    without, for, as, like, than, though, tho, new, another, day, morning, start, week, month, year, while, time, now,
    far, would, should, could, shouldve, couldve, wouldve, need, needs, before, enough, absolutely, totally, truly, af,
    work, working, hour, moment, nice, TIME, under, over, minute, to, money, many, too, always, about, absolute, total,
    complete, utter, proper, properly, real, big, huge, bloody, fucking, freaking, stupidly, surprisingly, weirdly,
    oddly, definitely, clearly, officially, probably, fairly, slightly, mostly, barely, even, ones, wasnt, isnt, cant,
    dont, didnt, wont, can, will, has, went, going, pre, post, zero, some, any, these, those, there, up, out, off, from,
    by, effort, performance, showing, run, solve, form, lately, days, weeks, ages, row"""
)
# The ways in which people tell what held them up, whatever it was: "never heard of that river".
STORY = _phrases(
    r"""(?:got|gets|killed|stumped|tripped|threw|slowed|cost|saved|destroyed|wrecked|broke|hates?|humbled) me,
    (?:was|is|were|are|felt)(?: \w+)? (?:brutal|hard|tough|tricky|evil|unfair|rough|nasty|easy|a stretch|a gimme),
    never (?:heard|seen), no idea, who (?:knew|knows|even|says|calls), since when, what (?:even|on earth|the \w+) is,
    instead of, talk about it, cant (?:believe|type|think|read), ^(?:back on|first time|my brain), ^what was that$,
    ^(?:i )?(?:had|put|typed|wrote|kept|forgot|guessed|knew|thought|spent|wasted|lost|froze|(?:got |was )?stuck|blame),
    ^(?:i )?(?:couldnt|could not|didnt|did not) (?:remember|think|know|get|see|figure|find|notice|even)"""
)
# A clause that gives a second time for comparison: "Bo got 0:19", "would have been 0:20".
OTHER_RESULT = _phrases("^TIME$, (?:got|did it in|had|took|took me|been|beat me with|was)(?: an?)? TIME")
# After a time, these may mean a record from long ago as well as a new one.
STANDING_RECORD = _phrases("(?:is )?(?:still )?my (?:best|record|pb|fastest|worst)(?: time)?")
# Where and when people solve.
WHERE_SOLVED = _phrases(
    """(?:on|in|from) (?:the |my |a )?(?:bus|train|subway|tube|toilet|coffee line|queue|bed|couch|line|meeting),
    (?:on|in|from) (?:the |my |a )?(?:computer|desktop|app), one handed,
    (?:at|during|over|before) (?:my )?(?:work|desk|breakfast|coffee|lunch break)"""
)
# Words about the author. They are weaker evidence, since people use them on any subject.
PERSONAL = _phrases(f"i, im, ive, ill, id, my(?! {_RELATION}), me")
# The author as a sentence's subject. "I'm" is left out, as it often follows the time of day: "5:02 and I'm off".
MYSELF = _phrases("i(?! am| havent| still), ive")
# Words that begin a new thought. A preposition would instead say what the time is of, and a noun or a name whose it is.
NEW_THOUGHT = _phrases(
    """nobody, nothing, none, everything, something, somebody, please, pls, lets, let, dont, do not, cant, couldnt,
    didnt, wont, not, never, what, whats, who, whos, why, make, call, consider, guess, turns out, time to, feels?, felt,
    had, needs?, got(?! here| there), went, took, could, couldve, shouldve, might, gonna, first, second, third, another,
    one of, back (?:to|in the|on), still (?:not|cant|dont|no), almost, very, pretty, nice, new, such, much, way, kinda,
    big, classic, no(?! later| earlier), zero, all, mostly, after (?:an?|my|no|two|three),
    with (?:an?|one|two|no|zero|some|help), [a-z]{3}[a-z]+ly, [a-z]{3}[a-z]+ed(?! by| for| from| to)"""
)
# Words that tie what follows to the time, as in "0:31 for the others".
PREPOSITION = _phrases("for, in, on, at, to, of, from, by, about, according, across, was, is")
# The first word of a remark on how the solve went: "0:42 while walking the dog".
CIRCUMSTANCE = _phrases("without, while, despite, because, cause, thanks to, even, though, tho, should")
# Anywhere in the message, these show that it is about solving a puzzle.
SOLVING = _phrases("GAME, solved?, solving, crossword, puzzle, finished, finishing, typos?, clues?, pb, my time")
