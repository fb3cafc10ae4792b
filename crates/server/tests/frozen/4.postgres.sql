CREATE TABLE public.barred (
    person text NOT NULL COLLATE pg_catalog."C",
    made_ms bigint NOT NULL
);
CREATE TABLE public.blocks (
    person text NOT NULL COLLATE pg_catalog."C",
    blocked text NOT NULL COLLATE pg_catalog."C",
    made_ms bigint NOT NULL
);
CREATE TABLE public.challenges (
    id text NOT NULL COLLATE pg_catalog."C",
    maker text NOT NULL COLLATE pg_catalog."C",
    target text COLLATE pg_catalog."C",
    kind text NOT NULL,
    terms text NOT NULL,
    live bigint NOT NULL,
    bots bigint NOT NULL,
    watch bigint NOT NULL,
    made_ms bigint NOT NULL,
    ends_ms bigint NOT NULL,
    state text NOT NULL,
    taker text COLLATE pg_catalog."C",
    game text
);
CREATE TABLE public.events (
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    at_ms bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE public.explored_games (
    stream text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    score text NOT NULL
);
CREATE TABLE public.explored_seats (
    stream text NOT NULL COLLATE pg_catalog."C",
    seat bigint NOT NULL,
    name bigint,
    holder text NOT NULL COLLATE pg_catalog."C",
    ended_ms bigint NOT NULL
);
CREATE TABLE public.explored_turns (
    "position" bigint NOT NULL,
    ended_ms bigint NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    ply bigint NOT NULL,
    turn text NOT NULL,
    rating bigint NOT NULL
);
CREATE TABLE public.holders (
    hash text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.keys (
    hash text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    label text,
    salt text NOT NULL,
    maker text,
    made_ms bigint NOT NULL,
    used_ms bigint NOT NULL
);
CREATE TABLE public.people (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    made_ms bigint NOT NULL,
    revision bigint NOT NULL,
    pupil bigint DEFAULT 0 NOT NULL,
    bot bigint DEFAULT 0 NOT NULL,
    listed bigint DEFAULT 1 NOT NULL
);
CREATE TABLE public.places (
    stream text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    begun_ms bigint NOT NULL,
    kind text NOT NULL,
    standing bigint NOT NULL,
    won bigint,
    hashes text NOT NULL
);
CREATE TABLE public.play_time (
    now_ms bigint NOT NULL,
    beat_ms bigint NOT NULL
);
CREATE TABLE public.presence (
    stream text NOT NULL COLLATE pg_catalog."C",
    seat bigint NOT NULL,
    seen_at bigint NOT NULL,
    back_at bigint NOT NULL,
    hung_up bigint NOT NULL,
    delay_ms bigint NOT NULL
);
CREATE TABLE public.progress (
    person text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    changed_ms bigint NOT NULL,
    size bigint NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.push_key (
    id bigint NOT NULL,
    secret text NOT NULL,
    shown text NOT NULL
);
CREATE TABLE public.quadrille_format (
    format integer NOT NULL
);
CREATE TABLE public.rated_seats (
    stream text NOT NULL COLLATE pg_catalog."C",
    seat bigint NOT NULL,
    person text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    opposing_level bigint,
    halves bigint,
    ended_ms bigint
);
CREATE TABLE public.ratings (
    person text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    games bigint NOT NULL
);
CREATE TABLE public.results (
    person text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    seat bigint NOT NULL,
    kind text NOT NULL,
    ended_ms bigint NOT NULL,
    halves bigint NOT NULL,
    opponent text COLLATE pg_catalog."C",
    opposing_level bigint,
    opposing_rating double precision NOT NULL,
    opposing_deviation double precision NOT NULL,
    gain double precision NOT NULL,
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL
);
CREATE TABLE public.streams (
    id text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL,
    updated_ms bigint NOT NULL,
    room text COLLATE pg_catalog."C",
    flag_at bigint,
    engine_to_move boolean NOT NULL,
    computers_alone boolean DEFAULT false NOT NULL,
    lasting boolean DEFAULT false NOT NULL,
    shown bigint
);
CREATE TABLE public.studies (
    id text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    title text,
    changed_ms bigint NOT NULL,
    size bigint NOT NULL,
    record text NOT NULL
);
CREATE TABLE public.subscriptions (
    device text NOT NULL COLLATE pg_catalog."C",
    endpoint text NOT NULL COLLATE pg_catalog."C",
    p256dh text NOT NULL,
    auth text NOT NULL,
    language text NOT NULL
);
CREATE TABLE public.tally (
    counted bigint NOT NULL,
    revision bigint NOT NULL
);
INSERT INTO public.barred VALUES
	('3qw9w886hgmc', 1798718850534);
INSERT INTO public.blocks VALUES
	('nqg2n2hzzk3s', '3qw9w886hgmc', 1798718850065);
INSERT INTO public.challenges VALUES
	('3qvhfb2h5paw', 'nqg2n2hzzk3s', NULL, 'soccer', '{"game":"soccer","clock":{"per_turn_ms":86400000},"rated":false,"computers":0}', 0, 1, 1, 1798718849739, 1798718849774, 'taken', 'mbhq8d3qws3r', '5qjym5mhxnz9'),
	('f2ht696ce6pa', 'nqg2n2hzzk3s', NULL, 'soccer', '{"game":"soccer","clock":{"per_turn_ms":259200000},"rated":true,"computers":0}', 0, 1, 1, 1798718849852, 1798718849890, 'taken', 'hu9fenthbtrn', '5kjedvpsqtb9'),
	('pjw9rw85wg5j', 'hu9fenthbtrn', NULL, 'amazons', '{"game":"amazons","clock":{"per_turn_ms":86400000},"rated":false,"computers":0}', 0, 1, 0, 1798718850012, 1801310850012, 'open', NULL, NULL),
	('xx2szzbepz4n', 'nqg2n2hzzk3s', NULL, 'soccer', '{"game":"soccer","clock":{"initial_ms":60000,"increment_ms":0},"rated":true,"computers":0}', 1, 1, 1, 1798718849060, 1798718849116, 'taken', 'hu9fenthbtrn', 'fqcer546t6xy');
INSERT INTO public.events VALUES
	('43tb7ppeq7sa', 1, 1798718849430, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"20f5b78cb479e8d47075af30bb22a427d10d5a07989eac522c8371df0d1b8654","name":"Ala"},{"kind":"open"}],"host":"20f5b78cb479e8d47075af30bb22a427d10d5a07989eac522c8371df0d1b8654","clock":{"per_turn_ms":1209600000},"hints":false,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null,"rated":true,"now":303}'),
	('43tb7ppeq7sa', 2, 1798718849475, '{"type":"join","seat":2,"name":null,"key":"7a7679795d9a4fb7bc1e9a06c6fbf62480fa21734eceb97ef7bd5ac438305ae3","now":359}'),
	('43tb7ppeq7sa', 3, 1798718849510, '{"type":"end","winner":1,"reason":"resign","now":389}'),
	('43tb7ppeq7sa', 4, 1798718849559, '{"type":"forget","seat":2}'),
	('5kjedvpsqtb9', 1, 1798718849888, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"person:nqg2n2hzzk3s","name":"Ala"},{"kind":"human","key":"person:hu9fenthbtrn","name":"Ola"}],"host":"nobody","clock":{"per_turn_ms":259200000},"hints":false,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null,"rated":true,"shown":true,"paired":true,"now":772}'),
	('5kjedvpsqtb9', 2, 1798718849945, '{"type":"turn","turn":"0","seat":1,"now":829}'),
	('5kjedvpsqtb9', 3, 1798718849976, '{"type":"turn","turn":"2","seat":2,"now":860}'),
	('5qjym5mhxnz9', 1, 1798718849774, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"person:mbhq8d3qws3r","name":"Robo","bot":true},{"kind":"human","key":"person:nqg2n2hzzk3s","name":"Ala"}],"host":"nobody","clock":{"per_turn_ms":86400000},"hints":true,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null,"shown":true,"paired":true,"now":658}'),
	('5qjym5mhxnz9', 2, 1798718849831, '{"type":"hide"}'),
	('card:f47a338e86ba007805498908913079964fc755bed2f8d2cdfed959ce52de8737', 1, 1798718850347, '"wrwzqyd36p68"'),
	('club:wrwzqyd36p68', 1, 1798718850246, '{"type":"created","name":"4b"}'),
	('club:wrwzqyd36p68', 2, 1798718850246, '{"type":"appoint","person":"4ftqg4bwsavq","name":"Ms K."}'),
	('club:wrwzqyd36p68', 3, 1798718850303, '{"type":"enrol","person":"2t3gxksjq9sv","name":"Jan"}'),
	('club:wrwzqyd36p68', 4, 1798718850347, '{"type":"card","pupil":1,"card":{"key":"f47a338e86ba007805498908913079964fc755bed2f8d2cdfed959ce52de8737","salt":"ucqy22eh2g67mphtnfgx3u585s84qdn2"}}'),
	('fqcer546t6xy', 1, 1798718849115, '{"type":"created","game":"soccer","seats":[{"kind":"human","key":"person:hu9fenthbtrn","name":"Ola"},{"kind":"human","key":"person:nqg2n2hzzk3s","name":"Ala"}],"host":"nobody","clock":{"initial_ms":60000,"increment_ms":0},"hints":false,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null,"rated":true,"shown":true,"paired":true,"now":0}'),
	('fqcer546t6xy', 2, 1798718849175, '{"type":"say","seat":1,"phrase":"hello"}'),
	('fqcer546t6xy', 3, 1798718849207, '{"type":"turn","turn":"0","seat":1,"now":91}'),
	('fqcer546t6xy', 4, 1798718849240, '{"type":"turn","turn":"0","seat":2,"now":124}'),
	('fqcer546t6xy', 5, 1798718849275, '{"type":"turn","turn":"0","seat":1,"now":157}'),
	('fqcer546t6xy', 6, 1798718849316, '{"type":"turn","turn":"0","seat":2,"now":200}'),
	('fqcer546t6xy', 7, 1798718849350, '{"type":"turn","turn":"0","seat":1,"now":230}'),
	('fqcer546t6xy', 8, 1798718849383, '{"type":"turn","turn":"0","seat":2,"now":267}'),
	('hq78wn4edrap', 1, 1798718849654, '{"type":"created","game":"amazons","seats":[{"kind":"human","key":"bac19d5da5ad323479fbf7ed08010232fe2c85babb98b4594215ccd453564685","name":"Ala"},{"kind":"engine","level":3}],"host":"bac19d5da5ad323479fbf7ed08010232fe2c85babb98b4594215ccd453564685","clock":{"per_turn_ms":1209600000},"hints":false,"series":{"number":1,"games":null,"score":[0,0],"draws":0,"previous":null},"room":null,"rated":true,"now":525}'),
	('hq78wn4edrap', 2, 1798718849686, '{"type":"end","winner":2,"reason":"resign","now":570}');
INSERT INTO public.explored_games VALUES
	('fqcer546t6xy', 8, '1');
INSERT INTO public.explored_seats VALUES
	('fqcer546t6xy', 1, 8696336406723501, 'person:hu9fenthbtrn', 1798718849383),
	('fqcer546t6xy', 2, 2602196388347218, 'person:nqg2n2hzzk3s', 1798718849383);
INSERT INTO public.explored_turns VALUES
	(274966523351893, 1798718849383, 'fqcer546t6xy', 4, '0', 1500),
	(1746108649075591, 1798718849383, 'fqcer546t6xy', 1, '0', 1500),
	(1757401554323441, 1798718849383, 'fqcer546t6xy', 2, '0', 1500),
	(2682870959956153, 1798718849383, 'fqcer546t6xy', 3, '0', 1500),
	(3533607103224161, 1798718849383, 'fqcer546t6xy', 5, '0', 1500),
	(5863404307375584, 1798718849383, 'fqcer546t6xy', 0, '0', 1500);
INSERT INTO public.holders VALUES
	('person:2t3gxksjq9sv', '2t3gxksjq9sv'),
	('person:3qw9w886hgmc', '3qw9w886hgmc'),
	('person:4ftqg4bwsavq', '4ftqg4bwsavq'),
	('person:hu9fenthbtrn', 'hu9fenthbtrn'),
	('person:mbhq8d3qws3r', 'mbhq8d3qws3r'),
	('20f5b78cb479e8d47075af30bb22a427d10d5a07989eac522c8371df0d1b8654', 'nqg2n2hzzk3s'),
	('bac19d5da5ad323479fbf7ed08010232fe2c85babb98b4594215ccd453564685', 'nqg2n2hzzk3s'),
	('person:nqg2n2hzzk3s', 'nqg2n2hzzk3s');
INSERT INTO public.keys VALUES
	('1ee67032545364a1051e7a6e22d0f05435c914545e238d6facfd90ad2db754df', 'nqg2n2hzzk3s', 'm4cxf6m57qw9', 'device', NULL, 'vsh2y8hfy96qw7hvvu6qr3gv3hydkquz', NULL, 1798718848908, 1798718848908),
	('2520dcd0738dc39b638c6e7554388f7f877de74b48558ca66b33d1a619279481', '2t3gxksjq9sv', 'qawtcquzkyds', 'device', NULL, '3en2wtmp4qesh4s3ajxxbcphvag8d86s', NULL, 1798718850412, 1798718850412),
	('7c0c3c1910b961642438d05b3ad3cccf350a642beb563918de7673a288e1f1da', '4ftqg4bwsavq', '8ahx4fey5pm9', 'device', NULL, 'cy899xfgysrktdkp3ys4rz5ykkfrrwey', NULL, 1798718849011, 1798718849011),
	('d732fb1ca6be6d1d0635915834e850f8558083a06ceadcb82208b90abf898da8', 'hu9fenthbtrn', 'kuh7q8nh958p', 'device', NULL, 'd2r2dr8q92t6u96a5hnycgfunb7ek5ef', NULL, 1798718848934, 1798718848934),
	('de5990765ee77cdf27800b913bf68ab8e2ff0477feaf4d1695ad5a439bdd8930', '3qw9w886hgmc', '65p36vv69dtj', 'device', NULL, 'ktfkc6qxc33m3s9unm7srx7uj535vqfu', NULL, 1798718848957, 1798718848957),
	('f81f60b1c4c01cf9c77ea209f4134ae7f1f04921bcf449fcac4e7b5b2ee86cc4', 'mbhq8d3qws3r', 'kbu32n4qhdax', 'device', NULL, 'ck2zbfqdtqn8m3n4ccqb8hb8j3kr8h72', NULL, 1798718848983, 1798718848983);
INSERT INTO public.people VALUES
	('2t3gxksjq9sv', 'Jan', 1798718850291, 0, 1, 0, 0),
	('3qw9w886hgmc', 'Ula', 1798718848957, 0, 0, 0, 1),
	('4ftqg4bwsavq', 'Ms K.', 1798718849005, 0, 0, 0, 1),
	('hu9fenthbtrn', 'Ola', 1798718848934, 0, 0, 0, 0),
	('mbhq8d3qws3r', 'Robo', 1798718848982, 0, 0, 1, 1),
	('nqg2n2hzzk3s', 'Ala', 1798718848905, 1, 0, 0, 1);
INSERT INTO public.places VALUES
	('43tb7ppeq7sa', 'nqg2n2hzzk3s', 1798718849430, 'soccer', 3, 1, '20f5b78cb479e8d47075af30bb22a427d10d5a07989eac522c8371df0d1b8654'),
	('5kjedvpsqtb9', 'hu9fenthbtrn', 1798718849888, 'soccer', 2, NULL, 'person:hu9fenthbtrn'),
	('5kjedvpsqtb9', 'nqg2n2hzzk3s', 1798718849888, 'soccer', 0, NULL, 'person:nqg2n2hzzk3s'),
	('5qjym5mhxnz9', 'mbhq8d3qws3r', 1798718849774, 'soccer', 0, NULL, 'person:mbhq8d3qws3r'),
	('5qjym5mhxnz9', 'nqg2n2hzzk3s', 1798718849774, 'soccer', 2, NULL, 'person:nqg2n2hzzk3s'),
	('club:wrwzqyd36p68', '2t3gxksjq9sv', 1798718850246, '', 5, NULL, 'person:2t3gxksjq9sv'),
	('club:wrwzqyd36p68', '4ftqg4bwsavq', 1798718850246, '', 5, NULL, 'person:4ftqg4bwsavq'),
	('fqcer546t6xy', 'hu9fenthbtrn', 1798718849115, 'soccer', 3, 1, 'person:hu9fenthbtrn'),
	('fqcer546t6xy', 'nqg2n2hzzk3s', 1798718849115, 'soccer', 3, 0, 'person:nqg2n2hzzk3s'),
	('hq78wn4edrap', 'nqg2n2hzzk3s', 1798718849654, 'amazons', 3, 0, 'bac19d5da5ad323479fbf7ed08010232fe2c85babb98b4594215ccd453564685');
INSERT INTO public.play_time VALUES
	(1109, 1798718850220);
INSERT INTO public.progress VALUES
	('nqg2n2hzzk3s', 'lessons/a', 1, 1798718850201, 77, 'true');
INSERT INTO public.push_key VALUES
	(1, 'M7-HJP6MqTf8RPJ0VuS1wzS7VmjWCAAeJI9_QtbTnik', 'BLcJ4HAAV6W7VD12pNmsxRNC8d1aldU2NCwy7O6PzHqtbWCTQgE_JhnOgrH0O8-i0lHmK8h1dxumOLbaAJlVKmg');
INSERT INTO public.quadrille_format VALUES
	(4);
INSERT INTO public.rated_seats VALUES
	('5kjedvpsqtb9', 0, 'nqg2n2hzzk3s', 'soccer', NULL, NULL, NULL),
	('5kjedvpsqtb9', 1, 'hu9fenthbtrn', 'soccer', NULL, NULL, NULL);
INSERT INTO public.ratings VALUES
	('hu9fenthbtrn', 'soccer', 1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1),
	('nqg2n2hzzk3s', 'amazons', 1097.1297071162633, 285.89329504752715, 0.060003291308319856, 1),
	('nqg2n2hzzk3s', 'soccer', 1502.5491476857726, 256.3451747338135, 0.060000161463078835, 2);
INSERT INTO public.results VALUES
	('hu9fenthbtrn', 1, 'fqcer546t6xy', 0, 'soccer', 1798718849383, 2, 'nqg2n2hzzk3s', NULL, 1500, 350, 162.31089390629768, 1662.3108939062977, 290.3189637179804, 0.05999967537233814),
	('nqg2n2hzzk3s', 1, 'fqcer546t6xy', 1, 'soccer', 1798718849383, 0, 'hu9fenthbtrn', NULL, 1500, 350, -162.31089390629768, 1337.6891060937023, 290.3189637179804, 0.05999967537233814),
	('nqg2n2hzzk3s', 2, '43tb7ppeq7sa', 0, 'soccer', 1798718849510, 2, NULL, NULL, 1500, 350, 164.86004159207027, 1502.5491476857726, 256.3451747338135, 0.060000161463078835),
	('nqg2n2hzzk3s', 3, 'hq78wn4edrap', 0, 'amazons', 1798718849686, 0, NULL, 3, 1190, 0, -402.87029288373674, 1097.1297071162633, 285.89329504752715, 0.060003291308319856);
INSERT INTO public.streams VALUES
	('43tb7ppeq7sa', 4, 1798718849559, NULL, NULL, false, false, false, NULL),
	('5kjedvpsqtb9', 3, 1798718849976, NULL, 259200860, false, false, false, 1),
	('5qjym5mhxnz9', 2, 1798718849831, NULL, 86400658, false, false, false, NULL),
	('card:f47a338e86ba007805498908913079964fc755bed2f8d2cdfed959ce52de8737', 1, 1798718850347, 'club:wrwzqyd36p68', NULL, false, false, true, NULL),
	('club:wrwzqyd36p68', 4, 1798718850347, 'club:wrwzqyd36p68', NULL, false, false, true, NULL),
	('fqcer546t6xy', 8, 1798718849383, NULL, NULL, false, false, false, 2),
	('hq78wn4edrap', 2, 1798718849686, NULL, NULL, false, false, false, NULL);
INSERT INTO public.studies VALUES
	('hfwsr65jxm34', 'nqg2n2hzzk3s', 'first', NULL, 1798718850148, 196, '{"format_version":1,"game":"soccer","names":["",""],"result":"*","winner":null,"reason":null,"status":{"over":false,"to_move":2,"winner":null,"reason":null,"score":[0,0]},"tags":{},"turns":["0"]}');
INSERT INTO public.subscriptions VALUES
	('7c0c3c1910b961642438d05b3ad3cccf350a642beb563918de7673a288e1f1da', 'https://push.invalid/x', 'BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4', 'BTBZMqHH6r4Tts7J_aSIgg', 'pl');
INSERT INTO public.tally VALUES
	(3, 3);
ALTER TABLE ONLY public.barred
    ADD CONSTRAINT barred_pkey PRIMARY KEY (person);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (person, blocked);
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream, version);
ALTER TABLE ONLY public.explored_games
    ADD CONSTRAINT explored_games_pkey PRIMARY KEY (stream);
ALTER TABLE ONLY public.explored_seats
    ADD CONSTRAINT explored_seats_pkey PRIMARY KEY (stream, seat);
ALTER TABLE ONLY public.explored_turns
    ADD CONSTRAINT explored_turns_pkey PRIMARY KEY ("position", ended_ms, stream);
ALTER TABLE ONLY public.holders
    ADD CONSTRAINT holders_pkey PRIMARY KEY (hash, person);
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_pkey PRIMARY KEY (stream, person);
ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_pkey PRIMARY KEY (stream, seat);
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_pkey PRIMARY KEY (person, name);
ALTER TABLE ONLY public.push_key
    ADD CONSTRAINT push_key_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rated_seats
    ADD CONSTRAINT rated_seats_pkey PRIMARY KEY (stream, seat);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (person, kind);
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (person, number);
ALTER TABLE ONLY public.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT studies_person_name_key UNIQUE (person, name);
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT studies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_endpoint_key UNIQUE (endpoint);
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_pkey PRIMARY KEY (device);
CREATE INDEX blocks_by_blocked ON public.blocks USING btree (blocked);
CREATE INDEX challenges_by_end ON public.challenges USING btree (state, ends_ms);
CREATE INDEX challenges_by_maker ON public.challenges USING btree (maker, state);
CREATE INDEX challenges_by_taker ON public.challenges USING btree (taker) WHERE (taker IS NOT NULL);
CREATE INDEX challenges_by_target ON public.challenges USING btree (target) WHERE (target IS NOT NULL);
CREATE INDEX explored_seats_by_name ON public.explored_seats USING btree (name, ended_ms, stream);
CREATE INDEX explored_turns_by_stream ON public.explored_turns USING btree (stream);
CREATE INDEX holders_by_person ON public.holders USING btree (person);
CREATE INDEX keys_by_person ON public.keys USING btree (person);
CREATE INDEX places_by_age ON public.places USING btree (person, begun_ms, stream);
CREATE INDEX places_by_standing ON public.places USING btree (person, standing, begun_ms, stream);
CREATE INDEX rated_seats_by_end ON public.rated_seats USING btree (ended_ms, stream) WHERE (ended_ms IS NOT NULL);
CREATE INDEX rated_seats_by_person ON public.rated_seats USING btree (person, ended_ms);
CREATE INDEX ratings_by_height ON public.ratings USING btree (kind, rating);
CREATE INDEX results_by_opponent ON public.results USING btree (opponent) WHERE (opponent IS NOT NULL);
CREATE INDEX results_by_stream ON public.results USING btree (stream);
CREATE INDEX streams_by_engine ON public.streams USING btree (id) WHERE engine_to_move;
CREATE INDEX streams_by_flag ON public.streams USING btree (flag_at) WHERE (flag_at IS NOT NULL);
CREATE INDEX streams_by_room ON public.streams USING btree (room) WHERE (room IS NOT NULL);
CREATE INDEX streams_by_showing ON public.streams USING btree (shown, updated_ms, id) WHERE (shown IS NOT NULL);
ALTER TABLE ONLY public.barred
    ADD CONSTRAINT barred_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_blocked_fkey FOREIGN KEY (blocked) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_maker_fkey FOREIGN KEY (maker) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_taker_fkey FOREIGN KEY (taker) REFERENCES public.people(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.challenges
    ADD CONSTRAINT challenges_target_fkey FOREIGN KEY (target) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_fkey FOREIGN KEY (stream) REFERENCES public.streams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.explored_games
    ADD CONSTRAINT explored_games_stream_fkey FOREIGN KEY (stream) REFERENCES public.streams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.explored_seats
    ADD CONSTRAINT explored_seats_stream_fkey FOREIGN KEY (stream) REFERENCES public.explored_games(stream) ON DELETE CASCADE;
ALTER TABLE ONLY public.explored_turns
    ADD CONSTRAINT explored_turns_stream_fkey FOREIGN KEY (stream) REFERENCES public.explored_games(stream) ON DELETE CASCADE;
ALTER TABLE ONLY public.holders
    ADD CONSTRAINT holders_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_stream_fkey FOREIGN KEY (stream) REFERENCES public.streams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.progress
    ADD CONSTRAINT progress_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rated_seats
    ADD CONSTRAINT rated_seats_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.rated_seats
    ADD CONSTRAINT rated_seats_stream_fkey FOREIGN KEY (stream) REFERENCES public.streams(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_opponent_fkey FOREIGN KEY (opponent) REFERENCES public.people(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.results
    ADD CONSTRAINT results_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.studies
    ADD CONSTRAINT studies_person_fkey FOREIGN KEY (person) REFERENCES public.people(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.subscriptions
    ADD CONSTRAINT subscriptions_device_fkey FOREIGN KEY (device) REFERENCES public.keys(hash) ON DELETE CASCADE;
