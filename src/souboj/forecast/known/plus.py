"""The role of every field and choice of a DrD+ fight. It has no exact duel."""

from souboj.forecast.known.roles import COMMON, Declared, roles, rows_of_tables
from souboj.plus import fighter, options
from souboj.plus.harm.wound_grid import Mending, Serious, Wounds
from souboj.plus.magic import records
from souboj.plus.round.actions import Action
from souboj.plus.sheet import gear, now, profile
from souboj.plus.sheet.build import Build
from souboj.plus.sheet.hands import Hands, Held
from souboj.plus.sheet.people import Profession, Race
from souboj.plus.sheet.skills import Skills
from souboj.plus.sheet.wound_types import WoundType
from souboj.plus.world import World

DECLARED: Declared = {
    **COMMON,
    # Own gear counts through the fighters who have it, and abilities through their repertoires.
    World: roles(played="rules", irrelevant="weapons shields armors helmets abilities conditions"),
    options.Options: roles(
        played="""shooting_from heavy_armor parry_after_attack passive_shield tight_space
        parry_costs_attack bleeding roll_fight_once simple_distance shot_distance
        protection_off_power minimum_wound heavy_weapon defenseless cracked_bones
        finta_costs_attack concentration_roll""",
        irrelevant="preset house_rules",
    ),
    options.ShootingFrom: roles(played="agility knack"),
    options.HeavyArmor: roles(played="numbers agility"),
    options.HeavyWeapon: roles(played="parry defense"),
    options.Defenseless: roles(played="dodge zero"),
    # The sheet
    profile.Profile: roles(
        played="""race female profession strength agility knack will intelligence charisma size
        height toughness wounds skills weapon grip second_weapon spare_weapons projectile
        ammunition shield armor helmet attacks protection immunities animal swarm flying
        wound_limit armor_agility_penalty height_correction speed fight attack defense shooting
        fight_number attack_number base_of_wounds defense_number defense_number_with_weapon
        defense_number_with_shield defense_number_vs_shooting encounter_range maximal_range
        loading_rounds mounted tight_space tactics surrounds undead fatigue casting mana
        mana_spent endurance""",
        irrelevant="tailed senses situation abilities",
    ),
    now.Now: roles(irrelevant="wounds pain fatigue fatigue_penalty lowered"),
    profile.Tactics: roles(played="target defending aiming healing fleeing"),
    profile.Defending: roles(played="best strongest dodge ask"),
    profile.Aiming: roles(played="best body ask"),
    profile.NaturalAttack: roles(
        played="attack_number wounds base_of_wounds wound_type", irrelevant="name"
    ),
    profile.Immunities: roles(played=" ".join(WoundType)),
    Skills: roles(
        played="""unarmed knives_and_daggers axes sabers_and_bowie_knives swords maces_and_clubs
        morningstars_and_morgensterns staffs_and_spears voulges_and_tridents bows crossbows
        throwing_weapons shield shield_bash armor two_weapons riding zoology first_aid"""
    ),
    **rows_of_tables(profile.EffectOf, WoundType, gear.Category),
    Build: roles(played="profile rules race profession armor helmet projectile"),
    Race: roles(
        played="id toughness size female_size height regeneration", irrelevant="name senses"
    ),
    Profession: roles(played="id fight_with", irrelevant="name"),
    # Gear
    gear.Weapon: roles(
        played="""id category grips required_strength maximal_strength length offensiveness wounds
        wound_type cover restriction range_bonus projectile_kind natural own_numbers""",
        irrelevant="name abilities",
    ),
    gear.Grip: roles(played="main_hand offhand two_hands"),
    gear.Armor: roles(
        played="id required_strength restriction protection", irrelevant="name abilities"
    ),
    gear.Projectile: roles(
        played="id kind offensiveness wounds wound_type range_bonus", irrelevant="name"
    ),
    Hands: roles(played="main second shield"),
    Held: roles(played="weapon grip paired"),
    records.Outcome: roles(played="power healing_power heals base_of_wounds duration"),
    records.Ability: roles(
        played="""advantage armor_at_most falloff afterwards consumed mana casting_time difficulty
        tiers"""
    ),
    records.Tier: roles(played="difficulty"),
    records.Aftermath: roles(played="save"),
    records.Condition: roles(played="affliction"),
    records.Affliction: roles(
        played="size period onset save despite_success permanent poison type power",
        lacking="by_exposure harder_with_size fatigue pain lower per",
    ),
    records.Period: roles(played="round minute hour day"),
    Mending: roles(played="all physical ordinary"),
    records.Lowering: roles(lacking="strength agility knack will intelligence charisma"),
    records.Sort: roles(played="person animal swarm flying undead"),
    # The running fight
    fighter.Fighter: roles(
        played="""build hands spare natural ammunition wounds pain tempo ready_round
        kept_roll afflictions fatigue fatigue_penalty mana_spent wounds_at_work""",
        lacking="ache rounds_prepared",
        irrelevant="rounds_aimed",  # it counts only for an aimed shot
    ),
    fighter.Course: roles(played="name size due treated", irrelevant="acts"),
    Wounds: roles(played="fresh old serious"),
    Serious: roles(played="points fresh bleeding cracked physical"),
    fighter.Tempo: roles(
        played="""actions initiative surprised up done moved struck_with parried_with forfeited
        blocks attackers clash_pain""",
        irrelevant="met_by",  # it binds only a dive
    ),
    Action: roles(
        played="""attack move run swap_weapons concentration_on_defense
        put_out_easily_accessible_item put_out_hardly_accessible_item laying sitting_or_on_kneels
        getting_up putting_on_armor putting_on_armor_with_help helping_to_put_on_armor
        blindfold_fight fight_in_reduced_visibility attack_on_disabled_opponent headless_attack
        cover_of_ally pressure retreat handover_item knock_down
        quick_spell slow_spell""",
        lacking="""attacked_from_behind flat_attack aimed_shot dive preparation
        divided_concentration""",
    ),
}
